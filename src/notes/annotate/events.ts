// Which notes are events, such as meetings, rather than pages.
import { fold } from "../../primitives/text.ts";
import { linesOf } from "../formats/lines.ts";
import type { Entry } from "../formats/outline.ts";
import { fileNameOf, foldersOf, isInEventFolder, isTranscriptFile, lastSegment } from "../paths.ts";
import { KEYS, labelsOf, named, type Property } from "../properties.ts";
import { findDate, hasDayStamp } from "./dates.ts";
import { kindOf } from "./kinds.ts";
import { oneOf, wordsFor } from "./words.ts";

interface Clues {
  path: string;
  /** The name of the served folder. */
  rootName: string;
  properties: Property[];
  tags: string[];
  entries: Entry[];
  hasAttendees: boolean;
  /** Whether it would have a whole date if it were an event. */
  hasDate: boolean;
  /** Whether that date would be of the whole note. It takes a second reading, so it is asked last. */
  hasOwnDate: () => boolean;
  /** Whether it gives a day with no year, or one that has two readings. */
  hasVagueDay: boolean;
  /** Whether it does so on a line with a label such as "Date:". */
  hasLabelledDay: boolean;
}

const MEETING = oneOf("meeting");
const MEETING_FOLDER = new RegExp(wordsFor("meetingFolder"), "i");
const NOTE_TAKER = new RegExp(`^${wordsFor("noteTaker")} ?[:：] ?(.+)`, "i");
const PLACEHOLDER = oneOf("placeholder");
const OPENING_PASSAGES = 5;
const INDEX = /^(?:readme|_?index)$/i;

export function isEventNote(clues: Clues): boolean {
  const { path, properties, tags, hasAttendees, hasDate, hasLabelledDay } = clues;
  const name = fileNameOf(path);
  if (isTranscriptFile(path) || findDate(name) || named(properties, KEYS.meetingId).length > 0) return true;
  const types = labelsOf(properties, [...KEYS.type, ...KEYS.categories]);
  if ([...types, ...tags].some((label) => MEETING.test(lastSegment(label)))) return true;
  if (isEventByFolder(clues)) return true;
  // A project may well have a start date and participants.
  if (kindOf(types, "")) return false;
  if (hasDayStamp(name) || namesNoteTaker(clues.entries)) return true;
  return hasAttendees && (hasDate ? clues.hasOwnDate() : hasLabelledDay);
}

/** Only a meeting has one. A template leaves the name out, or has a placeholder for it. */
function namesNoteTaker(entries: Entry[]): boolean {
  return entries
    .slice(0, OPENING_PASSAGES)
    .flatMap((entry) => linesOf(entry))
    .some(({ text }) => {
      const taker = NOTE_TAKER.exec(text)?.[1] ?? "";
      return /^[\p{L}@]/u.test(taker) && !PLACEHOLDER.test(taker);
    });
}

function isEventByFolder({ path, rootName, hasAttendees, hasDate, hasVagueDay }: Clues): boolean {
  const name = fileNameOf(path);
  const folders = [rootName, ...foldersOf(path)];
  const isIndex = INDEX.test(name) || fold(name) === fold(folders.at(-1) ?? "");
  if (isInEventFolder(path)) return !isIndex || (!isMeetingFolder(folders.at(-1) ?? "") && (hasDate || hasAttendees));
  return !isIndex && (hasDate || hasVagueDay || hasAttendees) && folders.some(isMeetingFolder);
}

function isMeetingFolder(name: string): boolean {
  return MEETING_FOLDER.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
}
