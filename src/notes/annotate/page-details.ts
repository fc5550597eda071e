// What a note is called, and how it describes itself.
import { detached, excerpt } from "../../primitives/text.ts";
import { readInline } from "../formats/inline.ts";
import type { Entry } from "../formats/outline.ts";
import type { Passage } from "../formats/passage.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { fileNameOf, isFromNotion } from "../paths.ts";
import { KEYS, labelsOf, named, type Property } from "../properties.ts";

export interface Names {
  /** Its title, or else its file name. */
  name: string;
  /** The heading that is a better name than its slug of a file name. */
  heading: string | undefined;
  aliases: string[];
}

const SLUG = /^[\p{Ll}\d._-]+$/u;
const SENTENCE_END = /[.!?。！？]["'”’」』)]?$/;
const NAME_LENGTH = 500;
const DESCRIPTION_LENGTH = 2000;

export function namesOf(path: string, properties: Property[], entries: Entry[]): Names {
  const title = named(properties, KEYS.title)
    .flatMap(({ values }) => values)
    .map((value) => (value.includes("[[") ? readInline(value).text : value))
    .find((value) => value && !value.startsWith("{{"));
  const fileName = fileNameOf(path);
  const [opening] = entries;
  const heading =
    !title && (SLUG.test(fileName) || isFromNotion(path)) && opening?.block.role === "title"
      ? opening.passage.text
      : "";
  const aliases = [...new Set(labelsOf(properties, KEYS.aliases).map(asName))];
  checkLimit(aliases.length, LIMITS.aliases, "aliases");
  return { name: asName(title ?? fileName), heading: asName(heading) || undefined, aliases };
}

function asName(text: string): string {
  return detached(excerpt(text.replace(/\s+/g, " "), 0, NAME_LENGTH));
}

export function descriptionOf(properties: Property[], entries: Entry[]): string | undefined {
  const stated = named(properties, KEYS.description).find(({ values }) => values.length > 0);
  const passage = stated
    ? readInline(stated.values.join(" "))
    : entries.find(
        ({ block, kind, passage }) => block.role === "paragraph" && kind !== "PROPERTY" && isSentence(passage),
      )?.passage;
  return passage?.text ? detached(excerpt(passage.text, 0, DESCRIPTION_LENGTH)) : undefined;
}

/** The full stop must be the paragraph's own: a table of contents is links to headings, some of them questions. */
function isSentence({ prose }: Passage): boolean {
  return SENTENCE_END.test(prose.slice(-2));
}
