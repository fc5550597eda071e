// Notion exports a page's properties as "Name: value" lines right under its title, and people type them there too.
import type { Property } from "../document.ts";
import { isFromNotion } from "../paths.ts";
import { keyOf, plainText } from "../text.ts";
import { labelOf } from "./labels.ts";
import { KEYS } from "./properties.ts";
import { groupLines, type Line, type LineSpan, lineNumberOf, linesOf, type Segment } from "./segments.ts";
import { oneOf } from "./words.ts";

export interface Header {
  readonly spans: readonly LineSpan[];
  readonly properties: readonly Property[];
  /** Those of the properties that may date, type or tag the note, as front matter does. */
  readonly binding: readonly Property[];
}

const KNOWN = oneOf("field", "date", "attendees");
const NONE: Header = { spans: [], properties: [], binding: [] };

export function findHeader([title, segment]: readonly Segment[], path: string): Header {
  if (!title?.isTitle || segment?.block.role !== "paragraph" || segment.block.listDepth > 0) return NONE;
  const lines = linesOf(segment);
  const properties = lines.flatMap((line) => propertyOn(line, segment) ?? []);
  if (properties.length < lines.length) return NONE;

  if (isFromNotion(path)) {
    const rule = "Notion's lines under the title";
    return {
      spans: lines.map((line, index) => ({
        rule,
        segment,
        lines: [line],
        isProperty: true,
        linkType: properties[index]?.key,
      })),
      properties,
      // A person's "Title" is their job.
      binding: properties.filter(({ key }) => !KEYS.title.includes(key)),
    };
  }
  // Elsewhere, such lines may as well be people speaking.
  if (2 * properties.filter(({ name }) => KNOWN.test(name)).length < lines.length) return NONE;
  const rule = "known labels under the title";
  const spans = groupLines(lines, () => false).map((lines) => ({ rule, segment, lines, isProperty: true }));
  return { spans, properties, binding: properties.filter(({ key }) => KEYS.tags.includes(key)) };
}

function propertyOn(line: Line, segment: Segment): Property | undefined {
  const label = labelOf({ text: line.text, isBold: false });
  if (!label || label.isAlone) return undefined;
  const typed = line.text.slice(label.length).trim();
  return {
    name: label.name.trim(),
    key: keyOf(label.name),
    values: [{ typed, ...plainText(typed) }],
    terms: [typed],
    isList: false,
    isOfItem: false,
    line: lineNumberOf(segment, line),
  };
}
