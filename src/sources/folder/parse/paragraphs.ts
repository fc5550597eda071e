import { detached } from "../../../primitives/text.ts";
import { readInline } from "./inline.ts";
import type { Entry } from "./outline.ts";
import type { Passage } from "./passage.ts";
import { KEYS, type Property, participantsOf, passageOf } from "./properties.ts";

export type PassageKind = "TEXT" | "HEADING" | "PROPERTY" | "DECISION" | "OPEN_TASK" | "DONE_TASK";

/** A passage in its place in a note. Its `prose` is empty in a page, since names are looked for in events only. */
export interface Paragraph extends Passage {
  /** For a property, the type of the edges that its links give. */
  linkType?: string;
  kind: PassageKind;
  /** In the file, from 1. */
  line: number;
  /** The index of the nearest heading or list item that contains it. */
  parent: number | undefined;
  /** That of the dated heading that it is or lies under. */
  date: number | undefined;
  /** How many characters at the start of `text` are a speaker's label, with its colon and any timestamp. */
  labelLength: number;
}

type Place = Omit<Paragraph, keyof Passage>;

/** All passages of a note: its properties, and then its text. */
export function paragraphsOf(properties: Property[], entries: Entry[], isEvent: boolean): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const property of properties) {
    if (property.values.length === 0) continue;
    const { linkType, ...passage } = passageOfProperty(property, isEvent);
    const place: Place = {
      linkType,
      kind: "PROPERTY",
      line: property.line,
      parent: undefined,
      date: undefined,
      labelLength: 0,
    };
    paragraphs.push(paragraphOf(passage, place, isEvent));
  }
  const indexes = new Map<Entry | undefined, number>();
  for (const entry of entries) {
    const { block, passage, line, parent } = entry;
    const kind = block.level > 0 ? "HEADING" : "TEXT";
    indexes.set(entry, paragraphs.length);
    paragraphs.push(
      paragraphOf(passage, { kind, line, parent: indexes.get(parent), date: undefined, labelLength: 0 }, isEvent),
    );
  }
  return paragraphs;
}

function passageOfProperty(property: Property, isEvent: boolean): Passage & { linkType?: string } {
  const { key, values, form } = property;
  if (KEYS.title.includes(key) || KEYS.aliases.includes(key))
    return { ...passageOf(property), prose: "", references: [] };
  if (KEYS.description.includes(key)) return readInline(values.join(" "));
  if (isEvent && form !== "item" && KEYS.participants.includes(key)) return participantsOf(property);
  return { ...passageOf(property), linkType: key };
}

function paragraphOf({ text, prose, references }: Passage, place: Place, isEvent: boolean): Paragraph {
  return {
    text,
    prose: isEvent ? prose : "",
    references: references.map((reference) => ({ ...reference, target: detached(reference.target) })),
    ...place,
  };
}
