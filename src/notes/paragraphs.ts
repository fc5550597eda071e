import { readInline } from "./formats/inline.ts";
import { isBookkeeping } from "./formats/logseq.ts";
import type { Entry } from "./formats/outline.ts";
import type { Passage } from "./formats/passage.ts";
import type { Paragraph } from "./paragraph.ts";
import { KEYS, type Property, passageOf } from "./properties.ts";

export type { Paragraph };

/** All passages of a note: its properties, and then its text. `lists` holds the properties that list attendees. */
export function paragraphsOf(
  properties: Property[],
  lists: Map<Property, Passage>,
  entries: Entry[],
  isEvent: boolean,
): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const property of properties) {
    if (property.values.length === 0 || isBookkeeping(property)) continue;
    const list = isEvent ? lists.get(property) : undefined;
    const { text, prose, references } = list ?? passageOfProperty(property);
    const linkType = list || KEYS.description.includes(property.key) ? undefined : property.key;
    paragraphs.push({
      text,
      prose: isEvent ? prose : "",
      references,
      linkType,
      kind: "PROPERTY",
      line: property.line,
      parent: undefined,
      listDepth: 0,
      date: undefined,
      speaker: undefined,
      labelLength: 0,
      blockId: undefined,
    });
  }
  const indexes = new Map<Entry | undefined, number>();
  for (const entry of entries) {
    const { text, prose, references } = entry.passage;
    const { block, linkType, line, date, speaker, labelLength, blockId } = entry;
    const kind = entry.kind ?? (block.level > 0 ? "HEADING" : "TEXT");
    if (block.level > 0 || block.depth > 0) indexes.set(entry, paragraphs.length);
    paragraphs.push({
      text,
      prose: isEvent ? prose : "",
      references,
      linkType,
      kind,
      line,
      parent: indexes.get(entry.parent),
      listDepth: block.depth,
      date,
      speaker,
      labelLength,
      blockId,
    });
  }
  return paragraphs;
}

function passageOfProperty(property: Property): Passage {
  const { key, values } = property;
  if (KEYS.description.includes(key)) return readInline(values.join(" "));
  const passage = passageOf(property);
  return KEYS.title.includes(key) || KEYS.aliases.includes(key) ? { ...passage, prose: "", references: [] } : passage;
}
