// Which notes are events, such as meetings, rather than pages.
import { fold } from "../../primitives/text.ts";
import type { Annotation } from "../document.ts";
import { foldersOf, isInEventFolder, lastSegment } from "../paths.ts";
import { findDate, hasDayStamp } from "./dates.ts";
import { kindOf } from "./kinds.ts";
import { type DateClues, hasOwnDate, type NoteDates } from "./note-dates.ts";
import { KEYS, named, termsOf } from "./properties.ts";
import { linesOf } from "./segments.ts";
import type { Tag } from "./tags.ts";
import { oneOf, wordsFor } from "./words.ts";

export interface EventVerdict extends Annotation {
  readonly isEvent: boolean;
}

interface Clues {
  note: DateClues;
  /** Its file name. */
  name: string;
  /** The name of the served folder. */
  rootName: string;
  tags: readonly Tag[];
  isTranscript: boolean;
  wholeNotes: boolean;
  hasAttendees: boolean;
  dates: NoteDates;
}

const MEETING = oneOf("meeting");
const MEETING_FOLDER = new RegExp(wordsFor("meetingFolder"), "i");
const NOTE_TAKER = new RegExp(`^${wordsFor("noteTaker")} ?[:：] ?(.+)`, "i");
const PLACEHOLDER = oneOf("placeholder");
const OPENING_PASSAGES = 5;
/** A recorder names a meeting's folder by its day and its time. */
const TIME_OF_RECORDING = /^[ _T-]\d\d[.:_-]?\d\d[.:_-]?\d\d(?!\d)/;
const INDEX = /^(?:readme|_?index)$/i;

/** The first rule that holds decides. */
const RULES: [rule: string, verdict: "event" | "page", holds: (clues: Clues) => boolean][] = [
  ["transcript", "event", ({ isTranscript }) => isTranscript],
  ["date in the file name", "event", ({ name }) => findDate(name) !== undefined],
  ["meeting id", "event", ({ note }) => named(note.properties, KEYS.meetingId).length > 0],
  ["typed as a meeting", "event", ({ note }) => termsOf(note.properties, KEYS.kind).some(saysMeeting)],
  ["tagged as a meeting", "event", ({ tags }) => tags.some(({ name }) => saysMeeting(name))],
  ["folder of events", "event", isEventByFolder],
  // A project may well have a start date and participants.
  ["typed as an entity", "page", ({ note }) => kindOf(termsOf(note.properties, KEYS.kind), "") !== undefined],
  ["folder of a recording", "event", ({ note, wholeNotes }) => wholeNotes && isInRecording(note.path)],
  ["day stamp in the file name", "event", ({ name }) => hasDayStamp(name)],
  ["note-taker", "event", namesNoteTaker],
  ["attendees and a day", "event", hasAttendeesAndDay],
];

export function judgeEvent(clues: Clues): EventVerdict {
  const [rule = "no sign of an event", verdict] = RULES.find(([, , holds]) => holds(clues)) ?? [];
  return { rule, isEvent: verdict === "event" };
}

/** Whether the file lies in a folder such as "2026-03-05 14.00.00 Sync". */
export function isInRecording(path: string): boolean {
  const folder = foldersOf(path).at(-1) ?? "";
  const date = findDate(folder);
  return date !== undefined && TIME_OF_RECORDING.test(folder.slice(date.end));
}

function saysMeeting(term: string): boolean {
  return MEETING.test(lastSegment(term));
}

/** Only a meeting has a note-taker. A template leaves the name out, or has a placeholder for it. */
function namesNoteTaker({ note }: Clues): boolean {
  return note.segments
    .slice(0, OPENING_PASSAGES)
    .flatMap(linesOf)
    .some(({ text }) => {
      const taker = NOTE_TAKER.exec(text)?.[1] ?? "";
      return /^[\p{L}@]/u.test(taker) && !PLACEHOLDER.test(taker);
    });
}

function hasAttendeesAndDay({ note, hasAttendees, dates }: Clues): boolean {
  return hasAttendees && (dates.asEvent.day === undefined ? dates.hasLabelledDay : hasOwnDate(note));
}

function isEventByFolder({ note: { path }, name, rootName, hasAttendees, dates }: Clues): boolean {
  const folders = [rootName, ...foldersOf(path)];
  const isIndex = INDEX.test(name) || fold(name) === fold(folders.at(-1) ?? "");
  const hasSigns = hasAttendees || dates.asEvent.day !== undefined;
  if (isInEventFolder(path)) return !isIndex || (!isMeetingFolder(folders.at(-1) ?? "") && hasSigns);
  return !isIndex && (hasSigns || dates.hasVagueDay) && folders.some(isMeetingFolder);
}

function isMeetingFolder(name: string): boolean {
  return MEETING_FOLDER.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
}
