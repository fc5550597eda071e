import { hash } from "node:crypto";
import { findAttendees, markAttendees } from "./annotate/attendees.ts";
import { isEventNote } from "./annotate/events.ts";
import { type Kind, kindOf } from "./annotate/kinds.ts";
import { dateNote, hasOwnDate, statedBy } from "./annotate/note-dates.ts";
import { markOutcomes } from "./annotate/outcomes.ts";
import { descriptionOf, type Names, namesOf } from "./annotate/page-details.ts";
import { listsAttendees, participantsOf } from "./annotate/participants.ts";
import { markSpeakers } from "./annotate/speakers.ts";
import { statedTags, writtenTags } from "./annotate/tags.ts";
import { markDates } from "./annotate/text-dates.ts";
import { readContents } from "./formats/contents.ts";
import { guidOf } from "./ids.ts";
import { checkLimit, LIMITS } from "./limits.ts";
import { type Paragraph, paragraphsOf } from "./paragraphs.ts";
import { isTranscriptFile, withoutExtension } from "./paths.ts";
import type { Problem } from "./problem.ts";
import { KEYS, labelsOf, plainProperties } from "./properties.ts";

export type { Paragraph } from "./paragraphs.ts";

/** All that one file says, without regard to any other. */
export interface Note extends Names {
  path: string;
  /** That of its page, if it is one. */
  pageGuid: string;
  /** Of its text. */
  digest: string;
  isEvent: boolean;
  isTranscript: boolean;
  kind: Kind | undefined;
  description: string | undefined;
  /** `statedDate`, or else the start of a month that it states, or else its file's time. */
  date: number;
  /** A whole date that it states. */
  statedDate: number | undefined;
  updated: number | undefined;
  /** Where it is in Tiro, if it was exported from there. */
  url: string | undefined;
  /** Without their `#`. */
  tags: string[];
  /** Its own, as plain text. */
  properties: { name: string; values: string[] }[];
  /** Every passage: its properties first, and then its text. A mention's guid depends on this order. */
  paragraphs: Paragraph[];
}

// Pasted text has no-break spaces, after which Markdown sees no heading or list. As indentation they would make code.
const PASTED_SPACE = /\u00a0(?<=\S.)/g;

/**
 * Reads the text of the file at `path`, last modified at `fileTime`, in a served folder called `rootName`.
 * Throws a `LimitError` for too large a note.
 */
export function parseNote(
  path: string,
  written: string,
  fileTime: number,
  rootName = "",
): { note: Note; problems: Problem[] } {
  const text = written.normalize("NFC").replace(/\r\n?/g, "\n").replace(PASTED_SPACE, " ");
  const contents = readContents(path, text);
  const { properties, binding } = contents;
  const isTranscript = isTranscriptFile(path);
  const tags = statedTags(binding);

  const lists = new Map(properties.filter(listsAttendees).map((property) => [property, participantsOf(property)]));
  const listed = isTranscript ? [] : findAttendees(contents.entries, contents.body);
  const present = listed.filter(({ isAbsent }) => !isAbsent);
  const attendees = [...[...lists.values()].flatMap((list) => list.attendees), ...present];
  // What is said in a transcript does not date it.
  const { asPage, asEvent } = dateNote(path, binding, isTranscript ? [] : contents.entries, contents.bodyLine);
  const isEvent = isEventNote({
    path,
    rootName,
    properties: binding,
    tags,
    entries: contents.entries,
    hasAttendees: attendees.length > 0,
    hasDate: asEvent.day !== undefined,
    hasOwnDate: () => hasOwnDate(path, binding, contents.entries, contents.bodyLine),
    hasVagueDay: asEvent.hasVagueDay ?? false,
    hasLabelledDay: asEvent.hasLabelledDay ?? false,
  });
  const { day, month, problems } = isEvent ? asEvent : asPage;
  const updated = statedBy(binding, KEYS.updated);

  const description = isEvent ? undefined : descriptionOf(binding, contents.entries);
  const entries = isEvent
    ? markSpeakers(markAttendees(contents.entries, listed), attendees, true)
    : markSpeakers(contents.entries, [], false);
  markOutcomes(entries, isEvent);
  markDates(entries, day);
  const paragraphs = paragraphsOf(properties, lists, entries, isEvent);
  const targets = new Set(paragraphs.flatMap(({ references }) => references.map(({ target }) => target)));
  checkLimit(targets.size, LIMITS.linkTargets, "different links");

  const { name, heading, aliases } = namesOf(path, binding, entries);
  const note: Note = {
    path,
    pageGuid: guidOf("page", withoutExtension(path)),
    digest: hash("sha1", text, "base64"),
    isEvent,
    isTranscript,
    name,
    heading,
    aliases,
    kind: kindOf(labelsOf(binding, [...KEYS.type, ...KEYS.categories]), path),
    description,
    date: day ?? month ?? fileTime,
    statedDate: day,
    updated: updated.day ?? updated.month,
    url: labelsOf(binding, KEYS.url).find((url) => /^https?:\/\//i.test(url) && URL.canParse(url)),
    tags: [...new Set([...tags, ...(isTranscript ? [] : writtenTags(entries))])],
    properties: plainProperties([...properties, ...contents.titleProperties]),
    paragraphs,
  };
  return { note, problems: [...contents.problems, ...problems, ...updated.problems] };
}
