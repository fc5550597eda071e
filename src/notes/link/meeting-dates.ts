// A transcript seldom says when it was made. The minutes beside it do, and they are of the same meeting.
import { groupBy } from "../../primitives/lists.ts";
import { utcDayOf } from "../../primitives/time-zone.ts";
import { rankOf } from "../meetings.ts";
import type { Note } from "../note.ts";
import type { NoteFacts } from "./facts.ts";

export type MeetingDate = Pick<Note, "statedDate" | "day">;

/** By the path of each undated file of a dated meeting, that meeting's date. */
export function meetingDatesOf(notes: NoteFacts[]): Map<string, MeetingDate> {
  const files = notes.flatMap(({ path, isTranscript, meeting }) => (meeting ? { path, isTranscript, ...meeting } : []));
  const dates = new Map<string, MeetingDate>();
  for (const parts of groupBy(files, ({ key }) => key).values()) {
    const [first] = parts.sort((a, b) => rankOf(a) - rankOf(b));
    if (first?.statedDate === undefined) continue;
    const { statedDate, day } = first;
    for (const part of parts) {
      // A file that states only a month keeps it, unless the meeting was in that month.
      const fits = (day ?? utcDayOf(statedDate)).startsWith(part.day ?? "");
      if (part.statedDate === undefined && fits) dates.set(part.path, { statedDate, day });
    }
  }
  return dates;
}
