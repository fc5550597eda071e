import { readInline } from "./formats/inline.ts";
import { isBookkeeping } from "./formats/logseq.ts";
import type { Entry, PassageKind, Speaker } from "./formats/outline.ts";
import type { Passage } from "./formats/passage.ts";
import { KEYS, type Property, passageOf } from "./properties.ts";

export type { PassageKind } from "./formats/outline.ts";

/** A passage in its place in a note. Its `prose` is empty in a page, since names are looked for in events only. */
export interface Paragraph extends Passage {
  /** For a property, the type of the edges that its links give. */
  linkType?: string;
  kind: PassageKind;
  /** In the file, from 1. */
  line: number;
  /** The index of the nearest heading or list item that contains it. */
  parent: number | undefined;
  /** How many list items it lies in, its own included. */
  listDepth: number;
  /** That of the dated heading that it is or lies under. */
  date: number | undefined;
  speaker?: Speaker;
  /** How many characters at the start of `text` are the label of `speaker`, with its colon and any timestamp. */
  labelLength: number;
  /** The `id::` by which Logseq refers to it. */
  blockId?: string;
}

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
