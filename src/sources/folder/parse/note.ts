import { hash } from "node:crypto";
import { detached, excerpt } from "../../../primitives/text.ts";
import { guidOf } from "../ids.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import type { Problem } from "../warnings.ts";
import { type Body, readBody } from "./body.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { readInline } from "./inline.ts";
import { type Kind, kindOf } from "./kinds.ts";
import { dateNote } from "./note-dates.ts";
import { type Paragraph, paragraphsOf } from "./paragraphs.ts";
import type { Passage } from "./passage.ts";
import { fileNameOf, isEventPath, isTranscriptFile, lastSegment, withoutExtension } from "./paths.ts";
import { KEYS, labelsOf, named, type Property, plainProperties } from "./properties.ts";

export type { Paragraph } from "./paragraphs.ts";

/** All that one file says, without regard to any other. */
export interface Note {
  path: string;
  /** That of its page, if it is one. */
  pageGuid: string;
  /** Of its text. */
  digest: string;
  isEvent: boolean;
  isTranscript: boolean;
  /** Its title, or else its file name. */
  name: string;
  /** The heading that is a better name than its slug of a file name. */
  heading: string | undefined;
  aliases: string[];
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

const SLUG = /^[\p{Ll}\d._-]+$/u;
const SENTENCE_END = /[.!?。！？]["'”’」』)]?$/;
const NAME_LENGTH = 500;
const DESCRIPTION_LENGTH = 2000;

/** Reads the text of the file at `path`, last modified at `fileTime`. Throws a `LimitError` for too large a note. */
export function parseNote(path: string, written: string, fileTime: number): { note: Note; problems: Problem[] } {
  const text = written.normalize("NFC").replace(/\r\n?/g, "\n");
  const frontMatter = splitFrontMatter(text);
  const body = readBody(frontMatter.body, frontMatter.bodyLine);
  const properties = [...frontMatter.properties, ...body.properties];

  const types = labelsOf(properties, KEYS.type);
  const isTranscript = isTranscriptFile(path);
  const isEvent =
    isTranscript ||
    isEventPath(path) ||
    named(properties, ["tiro_guid"]).length > 0 ||
    types.some((type) => lastSegment(type).toLowerCase() === "meeting");
  const firstHeading = body.entries.find(({ block }) => block.level > 0)?.passage.text;
  const { date, statedDate, updated, problems } = dateNote({ path, properties, isEvent, firstHeading, fileTime });
  const paragraphs = paragraphsOf(properties, body.entries, isEvent);
  const targets = new Set(paragraphs.flatMap(({ references }) => references.map(({ target }) => target)));
  checkLimit(targets.size, LIMITS.linkTargets, "different links");

  const note: Note = {
    path,
    pageGuid: guidOf("page", withoutExtension(path)),
    digest: hash("sha1", text, "base64"),
    isEvent,
    isTranscript,
    ...namesOf(path, properties, body),
    kind: kindOf([...types, ...labelsOf(properties, KEYS.categories)], path),
    description: isEvent ? undefined : descriptionOf(properties, body),
    date,
    statedDate,
    updated,
    url: labelsOf(properties, KEYS.url).find(isWebAddress),
    tags: [...new Set(labelsOf(properties, KEYS.tags).map((tag) => detached(tag.replace(/^#/, ""))))],
    properties: plainProperties(properties),
    paragraphs,
  };
  return { note, problems: frontMatter.problem ? [frontMatter.problem, ...problems] : problems };
}

function namesOf(path: string, properties: Property[], body: Body): Pick<Note, "name" | "heading" | "aliases"> {
  const title = named(properties, KEYS.title)
    .flatMap(({ values }) => values)
    .map((value) => (value.includes("[[") ? readInline(value).text : value))
    .find((value) => value && !value.startsWith("{{"));
  const fileName = fileNameOf(path);
  const [opening] = body.entries;
  const heading = !title && SLUG.test(fileName) && opening?.block.role === "title" ? opening.passage.text : "";
  const aliases = [...new Set(labelsOf(properties, KEYS.aliases).map(asName))];
  checkLimit(aliases.length, LIMITS.aliases, "aliases");
  return { name: asName(title ?? fileName), heading: asName(heading) || undefined, aliases };
}

function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

function asName(text: string): string {
  return detached(excerpt(text.replace(/\s+/g, " "), 0, NAME_LENGTH));
}

function descriptionOf(properties: Property[], body: Body): string | undefined {
  const stated = named(properties, KEYS.description).find(({ values }) => values.length > 0);
  const passage = stated
    ? readInline(stated.values.join(" "))
    : body.entries.find(({ block, passage }) => block.role === "paragraph" && isSentence(passage))?.passage;
  return passage?.text ? detached(excerpt(passage.text, 0, DESCRIPTION_LENGTH)) : undefined;
}

/** The full stop must be the paragraph's own: a table of contents is links to headings, some of them questions. */
function isSentence({ prose }: Passage): boolean {
  return SENTENCE_END.test(prose.slice(-2));
}
