import type { LocalList } from "../mirror/list.ts";
import type { MeetingFilter } from "../mirror/meetings.ts";
import type { Meeting, Participant, Period } from "../mirror/model.ts";
import type { PassageFilter } from "../mirror/passage-filter.ts";
import { dayOf } from "../mirror/period.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { type Caveat, ofFilter, ofGaps, ofOtherWorkspaces, ofSummaries } from "./caveats.ts";
import type { Directory } from "./directory.ts";
import type { Found } from "./found.ts";
import { dayOfNote, hidesNoteDetails, noteOf, personCalled } from "./notes.ts";
import { findPassages } from "./passages.ts";
import type { Wiki } from "./wiki.ts";

/** A meeting of one wiki. */
export interface WikiMeeting {
  wiki: Wiki;
  meeting: Meeting;
  /** Its passages that pass the text and the pages that it was found by. */
  filter: PassageFilter;
}

/** Pages are named as for `pageByName`. */
export interface MeetingChoice extends Period {
  text?: string;
  about: string[];
  participant?: string;
}

export interface FoundMeetings {
  /** Newest first. */
  list: LocalList<Meeting>;
  toMeeting(meeting: Meeting): WikiMeeting;
  caveats(directory: Directory): Maybe<Caveat[]>;
}

/** Calls `answer` with the chosen meetings, once the wiki is whole. */
export function findMeetings<Value>(
  wiki: Wiki,
  { text, about, participant, ...period }: MeetingChoice,
  answer: (found: FoundMeetings) => Maybe<Value>,
): Maybe<Value> {
  return findPassages(wiki, { text, about }, (passages) => {
    const holding = text !== undefined || about.length > 0 ? passages.filter : undefined;
    const person = participant && (hidesNoteDetails(wiki) ? { names: [] } : personCalled(wiki, participant));
    return wiki.after(person || undefined, (participant) =>
      answer(meetingsPassing(passages, { ...period, holding, participant, origin: passages.filter.origin })),
    );
  });
}

function meetingsPassing(passages: Found, filter: MeetingFilter): FoundMeetings {
  const { wiki } = passages;
  const { meetings } = wiki.mirror;
  const [list, gaps] = [meetings.list(filter), wiki.reader.gaps()];
  return {
    list,
    toMeeting: (meeting) => ({ wiki, meeting, filter: { ...passages.filter, meeting: meeting.guid } }),
    caveats: (directory) => {
      const own = [
        ...ofGaps(gaps),
        ...ofSummaries(gaps),
        ...ofFilter(wiki, filter, "Meetings", (other) => meetings.list(other).count()),
      ];
      if (list.count() > 0) return own;
      return after(ofOtherWorkspaces(wiki, directory), (others) => [...passages.unmatched(), ...own, ...others]);
    },
  };
}

export function dayOfMeeting({ wiki, meeting }: WikiMeeting): string | null {
  return hidesNoteDetails(wiki) ? dayOfNote({ wiki, noteId: meeting.noteId }) : dayOf(meeting, wiki.mirror.zone);
}

/** Those that any of its notes has. */
export function participantsOf({ wiki, meeting }: WikiMeeting): Participant[] {
  const all = wiki.mirror.meetings
    .partsOf(meeting.guid)
    .flatMap(({ noteId, participants }) => participants ?? noteOf({ wiki, noteId })?.participants ?? []);
  return [...new Map(all.map((one) => [one.page ?? one.name, one])).values()];
}
