// What is stored of a note besides its passages. `shown` is given where whole notes are off: it is the passages that
// name a page, and nothing here may then reveal any other.

import type { StoredMeeting } from "../../mirror/meetings.ts";
import type { Note as NoteRow, Participant } from "../../mirror/model.ts";
import type { StoredPassage } from "../../mirror/passages.ts";
import { excerpt } from "../../primitives/text.ts";
import { noteIdOf } from "../ids.ts";
import type { Note } from "../note.ts";
import { fileNameOf, isPage } from "../paths.ts";

const SENTENCE_END = /[.!?。！？]["'”’」』)]?$/;
const DESCRIPTION_LENGTH = 2000;

/** A note that holds several meetings has the date of its last. */
export function noteRowOf(
  note: Note,
  meetings: StoredMeeting[],
  participants: Participant[],
  shown: StoredPassage[] | undefined,
): NoteRow {
  const { path, isEvent, statedDate = null, properties } = note;
  const last = meetings.reduce<Pick<StoredMeeting, "time" | "day">>(
    (latest, meeting) => ((meeting.time ?? -Infinity) > (latest.time ?? -Infinity) ? meeting : latest),
    { time: statedDate, day: note.day },
  );
  const shownText = new Set(shown?.filter(({ kind }) => kind === "PROPERTY").map(({ text }) => text));
  return {
    noteId: noteIdOf(path),
    title: titleOf(note, shown),
    path,
    url: (!shown && note.url) || null,
    date: last.time === null ? null : new Date(last.time).toISOString(),
    day: last.day,
    isEvent,
    page: isPage(note) ? note.pageGuid : null,
    participants,
    tags: shown ? [] : note.tags,
    properties: shown
      ? properties.filter(({ name, values }) => shownText.has(`${name}: ${values.join(", ")}`))
      : properties,
  };
}

/** A page's `title` property is its name, which every caller sees. An event's is not. */
function titleOf({ path, name, heading, isEvent }: Note, shown: StoredPassage[] | undefined): string {
  if (!shown) return heading ?? name;
  if (heading && shown.some(({ text }) => text === heading)) return heading;
  return isEvent ? fileNameOf(path) : name;
}

/** The description of the page that a note is. A `description` property was written to be shown. */
export function pageDescriptionOf(note: Note, shown: StoredPassage[] | undefined): string | null {
  const { rule, text: own = null } = note.description ?? {};
  if (!shown || rule === "description property") return own;
  const isSentence = ({ kind, text }: StoredPassage): boolean =>
    kind !== "PROPERTY" && kind !== "HEADING" && SENTENCE_END.test(text.slice(-2));
  const passage = shown.find(({ text }) => text === own) ?? shown.find(isSentence);
  return passage ? excerpt(passage.text, 0, DESCRIPTION_LENGTH) : null;
}
