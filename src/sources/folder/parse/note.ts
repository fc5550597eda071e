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
import type { Passage } from "./passage.ts";
import { fileNameOf, isEventPath, lastSegment, withoutExtension } from "./paths.ts";
import { KEYS, labelsOf, named, type Property, participantsOf, passageOf } from "./properties.ts";

export interface Paragraph extends Passage {
  /** For a property, the type of the edges that its links give. */
  linkType?: string;
}

/** All that one file says, without regard to any other. */
export interface Note {
  path: string;
  /** That of its page, if it is one. */
  pageGuid: string;
  /** Of its text. */
  digest: string;
  isEvent: boolean;
  /** Its title, or else its file name. */
  name: string;
  /** The heading that is a better name than its slug of a file name. */
  heading: string | undefined;
  aliases: string[];
  kind: Kind | undefined;
  description: string | undefined;
  date: number;
  updated: number | undefined;
  /** Those that can mention a page: all of an event's, and those of a page that hold a link. */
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
  const isEvent =
    isEventPath(path) ||
    named(properties, ["tiro_guid"]).length > 0 ||
    types.some((type) => lastSegment(type).toLowerCase() === "meeting");
  const firstHeading = body.paragraphs.find(({ role }) => role === "title" || role === "heading")?.passage.text;
  const { date, updated, problems } = dateNote({ path, properties, isEvent, firstHeading, fileTime });
  const paragraphs = paragraphsOf(properties, body, isEvent);
  const targets = new Set(paragraphs.flatMap(({ references }) => references.map(({ target }) => target)));
  checkLimit(targets.size, LIMITS.linkTargets, "different links");

  const note: Note = {
    path,
    pageGuid: guidOf("page", withoutExtension(path)),
    digest: hash("sha1", text, "base64"),
    isEvent,
    ...namesOf(path, properties, body),
    kind: kindOf([...types, ...labelsOf(properties, KEYS.categories)], path),
    description: isEvent ? undefined : descriptionOf(properties, body),
    date,
    updated,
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
  const [opening] = body.paragraphs;
  const heading = !title && SLUG.test(fileName) && opening?.role === "title" ? opening.passage.text : "";
  const aliases = [...new Set(labelsOf(properties, KEYS.aliases).map(asName))];
  checkLimit(aliases.length, LIMITS.aliases, "aliases");
  return { name: asName(title ?? fileName), heading: asName(heading) || undefined, aliases };
}

function asName(text: string): string {
  return detached(excerpt(text.replace(/\s+/g, " "), 0, NAME_LENGTH));
}

function descriptionOf(properties: Property[], body: Body): string | undefined {
  const stated = named(properties, KEYS.description).find(({ values }) => values.length > 0);
  const passage = stated
    ? readInline(stated.values.join(" "))
    : body.paragraphs.find(({ role, passage }) => role === "paragraph" && isSentence(passage))?.passage;
  return passage?.text ? detached(excerpt(passage.text, 0, DESCRIPTION_LENGTH)) : undefined;
}

/** The full stop must be the paragraph's own: a table of contents is links to headings, some of them questions. */
function isSentence({ prose }: Passage): boolean {
  return SENTENCE_END.test(prose.slice(-2));
}

function paragraphsOf(properties: Property[], body: Body, isEvent: boolean): Paragraph[] {
  const ofProperties = properties.flatMap((property): Paragraph[] => {
    const { key, values, form } = property;
    if (KEYS.title.includes(key) || KEYS.aliases.includes(key)) return [];
    if (!isEvent && !values.some((value) => value.includes("["))) return [];
    if (KEYS.description.includes(key)) return [readInline(values.join(" "))];
    if (isEvent && form !== "item" && KEYS.participants.includes(key)) return [participantsOf(property)];
    return [{ ...passageOf(property), linkType: key }];
  });
  const paragraphs = [...ofProperties, ...body.paragraphs.map(({ passage }) => passage)];
  return paragraphs
    .filter(({ prose, references }) => references.length > 0 || (isEvent && prose))
    .map((paragraph) => compacted(paragraph, isEvent));
}

/** A paragraph that holds on to no more than the wiki needs. Names are looked for in events only. */
function compacted({ text, prose, references, linkType }: Paragraph, isEvent: boolean): Paragraph {
  const copy = detached(text);
  return {
    text: copy,
    prose: isEvent ? (prose === text ? copy : detached(prose)) : "",
    references: references.map(({ target, form, at, definedAs }) => ({
      target: detached(target),
      form,
      at,
      definedAs,
    })),
    linkType: linkType && detached(linkType),
  };
}
