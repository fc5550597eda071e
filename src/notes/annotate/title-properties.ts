// Notion exports a page's properties as "Name: value" lines right under its title, and people type them there too.

import { linesOf, splitBefore } from "../formats/lines.ts";
import type { Entry } from "../formats/outline.ts";
import { KEYS, type Property, propertyOf } from "../properties.ts";
import { labelOf } from "./labels.ts";
import { oneOf } from "./words.ts";

interface TitleProperties {
  entries: Entry[];
  properties: Property[];
  /** Those that may date, type or tag the note, as front matter does. */
  binding: Property[];
}

const KNOWN = oneOf("field", "date", "attendees");

/** Reads the properties under the title. Their passages stay where they are. */
export function readTitleProperties(entries: Entry[], isFromNotion: boolean): TitleProperties {
  const [title, entry] = entries;
  const none = { entries, properties: [], binding: [] };
  if (title?.block.role !== "title" || entry?.block.role !== "paragraph" || entry.block.depth > 0) return none;
  const lines = linesOf(entry);
  const properties = lines.flatMap((line) => {
    const label = labelOf({ text: line.text, isBold: false });
    if (!label || label.isAlone) return [];
    return propertyOf(label.name, [line.text.slice(label.length).trim()], entry.line + line.index, "value");
  });
  if (properties.length < lines.length) return none;

  if (!isFromNotion) {
    // Elsewhere, such lines may as well be people speaking.
    if (2 * properties.filter(({ name }) => KNOWN.test(name)).length < lines.length) return none;
    entry.kind = "PROPERTY";
    return { entries, properties, binding: properties.filter(({ key }) => KEYS.tags.includes(key)) };
  }
  const parts = splitBefore(entry, lines);
  for (const [index, part] of parts.entries())
    Object.assign(part, { kind: "PROPERTY", linkType: properties[index]?.key });
  // A person's "Title" is their job.
  const binding = properties.filter(({ key }) => !KEYS.title.includes(key));
  return { entries: [title, ...parts, ...entries.slice(2)], properties, binding };
}
