// What a note is called, and how it describes itself.

import { detached, excerpt } from "../../primitives/text.ts";
import type { Annotation, Property } from "../document.ts";
import { fileNameOf, isFromNotion } from "../paths.ts";
import { proseOf } from "../text.ts";
import { findDate, startsWithDate } from "./dates.ts";
import { onlyOrganises } from "./phrases.ts";
import { KEYS, named, termsOf, textOf } from "./properties.ts";
import type { Segment } from "./segments.ts";
import { isDateLabel } from "./text-dates.ts";

export interface Names extends Annotation {
  readonly name: string;
  readonly heading: string | undefined;
  readonly aliases: string[];
}

export interface Description extends Annotation {
  readonly text: string;
}

const SLUG = /^[\p{Ll}\d._-]+$/u;
/** Nothing, or such as "WG-09-12", "call_041" and "Meeting 120". */
const CODE = /^[^\p{L}]*(?:\p{Lu}{2,5}|\p{L}+[ _#-]?\d+)?[^\p{L}]*$/u;
const SENTENCE_END = /[.!?。！？]["'”’」』)]?$/;
const NAME_LENGTH = 500;
const DESCRIPTION_LENGTH = 2000;

export function findNames(
  path: string,
  properties: readonly Property[],
  segments: readonly Segment[],
  isEvent: boolean,
): Names {
  const title = named(properties, KEYS.title)
    .flatMap(({ values }) => values)
    .map(({ typed, text }) => (typed.includes("[[") ? text : typed))
    .find((value) => value && !value.startsWith("{{"));
  const fileName = fileNameOf(path);
  const heading = title ? "" : headingFor(path, segments, isEvent);
  return {
    rule: title ? "property" : heading ? "title heading" : "file name",
    name: asName(title ?? fileName),
    heading: heading ? asName(heading) : undefined,
    aliases: [...new Set(termsOf(properties, KEYS.aliases).map(asName))],
  };
}

/** The heading that says more than the file's name does. */
function headingFor(path: string, segments: readonly Segment[], isEvent: boolean): string {
  const [name, [opening]] = [fileNameOf(path), segments];
  if ((SLUG.test(name) || isFromNotion(path)) && opening?.isTitle) return opening.text;
  const { start = 0, end = 0 } = findDate(name) ?? {};
  if (!isEvent || !CODE.test(name.slice(0, start) + name.slice(end))) return "";
  const first = segments.find(({ block }) => block.level > 0)?.text ?? "";
  return onlyOrganises(first) || startsWithDate(first) || isDateLabel(first) ? "" : first;
}

function asName(text: string): string {
  return detached(excerpt(text.replace(/\s+/g, " "), 0, NAME_LENGTH));
}

export function findDescription(
  properties: readonly Property[],
  segments: readonly Segment[],
): Description | undefined {
  const stated = named(properties, KEYS.description).find(({ values }) => values.length > 0);
  const text = (stated ? textOf(stated) : segments.find(isSentence))?.text;
  if (!text) return undefined;
  return {
    rule: stated ? `${stated.name.toLowerCase()} property` : "first sentence",
    text: detached(excerpt(text, 0, DESCRIPTION_LENGTH)),
  };
}

/** A full stop in a link does not count, or a table of contents that links to a question would be a sentence. */
function isSentence({ block, property }: Segment): boolean {
  const isText = !property && (block.role === "paragraph" || block.role === "item");
  return isText && SENTENCE_END.test(proseOf(block).slice(-2));
}
