// One file to one Note: a reader makes a Document, the annotators say what it holds, and its text is cut into paragraphs.

import { hash } from "node:crypto";
import { utcDayOf } from "../primitives/time-zone.ts";
import { annotate } from "./annotate/annotate.ts";
import type { Kind } from "./annotate/kinds.ts";
import type { Description } from "./annotate/page-details.ts";
import { paragraphsOf } from "./cut.ts";
import type { Document } from "./document.ts";
import { formatOf, MARKDOWN } from "./formats/readers.ts";
import { guidOf } from "./ids.ts";
import { checkLimit, LIMITS } from "./limits.ts";
import type { NoteMeeting } from "./meetings.ts";
import { meetingsOf } from "./meetings.ts";
import type { Paragraph } from "./paragraph.ts";
import { withoutExtension } from "./paths.ts";
import type { Problem } from "./problem.ts";

export type { Paragraph } from "./paragraph.ts";

/** All that one file says, without regard to any other. */
export interface Note {
  path: string;
  /** That of its page, if it is one. */
  pageGuid: string;
  /** Of its text. */
  digest: string;
  isEvent: boolean;
  /** It is an event, or a page that holds meetings. Names in its plain text are then mentions. */
  isMinutes: boolean;
  meetings: NoteMeeting[];
  isTranscript: boolean;
  /** Its title, or else its file name. */
  name: string;
  /** The heading that is a better name than its slug of a file name. */
  heading: string | undefined;
  aliases: string[];
  kind: Kind | undefined;
  description: Description | undefined;
  /** `statedDate`, or else the start of a month that it states, or else its file's time. */
  date: number;
  /** A whole date that it states. */
  statedDate: number | undefined;
  /** That day as it is written, or else the month that it states. Null where its time is marked as UTC. */
  day: string | null;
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

/** Where a Document comes from. */
export interface Origin {
  path: string;
  /** The name of the served folder. */
  rootName: string;
  /** When it was last modified. */
  fileTime: number;
  /** Changes whenever its content does. */
  digest: string;
}

/** What the gateway's settings let the rules do. */
export interface Rules {
  wholeNotes: boolean;
  topics: boolean;
}

const ALL_RULES: Rules = { wholeNotes: true, topics: true };

export interface Parsed {
  note: Note;
  problems: Problem[];
}

// Pasted text has no-break spaces, after which Markdown sees no heading or list. As indentation they would make code.
const PASTED_SPACE = /\u00a0(?<=\S.)/g;

/** Reads a file that needs no library, by its ending or else as Markdown. Throws a `LimitError` if it is too large. */
export function parseNote(path: string, written: string, fileTime: number, rootName = "", rules = ALL_RULES): Parsed {
  const text = written.normalize("NFC").replace(/\r\n?/g, "\n").replace(PASTED_SPACE, " ");
  const format = formatOf(path);
  const read = (format && "read" in format ? format : MARKDOWN).read(text);
  const digest = hash("sha1", text, "base64");
  const { note, problems } = noteOf(read.document, { path, rootName, fileTime, digest }, rules);
  return { note, problems: [...read.problems, ...problems] };
}

/** Throws a `LimitError` for too many links or aliases. */
export function noteOf(
  document: Document,
  { path, rootName, fileTime, digest }: Origin,
  { wholeNotes, topics }: Rules,
): Parsed {
  const found = annotate(document, { path, rootName, wholeNotes });
  const { event, dating, updated, names } = found;
  const paragraphs = paragraphsOf(document, found);
  const targets = new Set<string>();
  for (const { references } of paragraphs) for (const { target } of references) targets.add(target);
  checkLimit(targets.size, LIMITS.linkTargets, "different links");
  checkLimit(names.aliases.length, LIMITS.aliases, "aliases");

  const note: Note = {
    path,
    pageGuid: guidOf("page", withoutExtension(path)),
    digest,
    isEvent: event.isEvent,
    isMinutes: found.isMinutes,
    meetings: meetingsOf(document, found, path, paragraphs.length - found.segments.length, wholeNotes && topics),
    isTranscript: found.isTranscript,
    name: names.name,
    heading: names.heading,
    aliases: names.aliases,
    kind: found.kind,
    description: found.description,
    date: dating.day ?? dating.month ?? fileTime,
    statedDate: dating.day,
    day: dating.day === undefined && dating.month ? utcDayOf(dating.month).slice(0, 7) : (dating.written ?? null),
    updated: updated.day ?? updated.month,
    url: found.url,
    tags: [...new Set(found.tags.map(({ name }) => name))],
    properties: [...document.properties, ...found.header.properties]
      .filter(({ isOfItem }) => !isOfItem)
      .map(({ name, values }) => ({ name, values: values.map(({ text }) => text) })),
    paragraphs,
  };
  return { note, problems: [...dating.problems, ...updated.problems] };
}
