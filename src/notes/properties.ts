import { keyOf, readInline } from "./formats/inline.ts";
import { type Passage, PassageBuilder } from "./formats/passage.ts";

export interface Property {
  /** As it was written. */
  name: string;
  /** In snake case: `Works At` is `works_at`. */
  key: string;
  values: string[];
  line: number;
  /** A YAML list or single value, or a `key:: value` line about the note or about one of its list items. */
  form: "list" | "value" | "field" | "item";
}

export const KEYS = {
  title: ["title"],
  aliases: ["aliases", "alias"],
  type: ["type"],
  categories: ["categories"],
  description: ["description", "summary"],
  date: ["date", "created"],
  tags: ["tags", "tag"],
  url: ["tiro_url"],
  updated: ["updated"],
  meetingId: ["tiro_guid", "granola_id"],
};

// These file a note rather than say something, so a name in them is no mention.
const FILING = /^(?:type|categories|tags?|status|id|date|created|updated|cssclass(?:es)?|tiro_.*|granola_.*)$/;
const WIKILINK = /^#?\[\[([^[\]|#]+?)(?:\.md)?(?:[|#][^[\]]*)?\]\]$/;
const LIST_ITEM = /(?:\[\[[^[\]]*\]\]|\([^()]*\)|[^,，、;])+/g;

export function propertyOf(name: string, values: string[], line: number, form: Property["form"]): Property {
  return { name: name.trim(), key: keyOf(name), values: values.filter(Boolean), line, form };
}

/** The note's own properties under `keys`, in the order of `keys`. */
export function named(properties: Property[], keys: string[]): Property[] {
  return keys.flatMap((key) => properties.filter((property) => property.key === key && property.form !== "item"));
}

/** The values under `keys` as typed, but for a link, which gives its target. A field is split at its commas. */
export function labelsOf(properties: Property[], keys: string[]): string[] {
  return named(properties, keys)
    .flatMap(({ values, form }) => (form === "field" ? values.flatMap(splitList) : values))
    .map((value) => (WIKILINK.exec(value)?.[1] ?? value).trim());
}

/** The note's own properties, with their values as plain text. */
export function plainProperties(properties: Property[]): { name: string; values: string[] }[] {
  return properties
    .filter(({ form }) => form !== "item")
    .map(({ name, values }) => ({ name, values: values.map((value) => readInline(value).text) }));
}

/** A property as the paragraph that a mention shows: "works_at: Acme". */
export function passageOf({ name, key, values }: Property): Passage {
  const passage = new PassageBuilder();
  passage.write(`${name}: `, true);
  for (const [index, value] of values.entries()) {
    if (index > 0) passage.write(", ");
    passage.append(readInline(value));
  }
  const built = passage.build();
  return FILING.test(key) ? { ...built, prose: "" } : built;
}

function splitList(value: string): string[] {
  return (value.match(LIST_ITEM) ?? []).map((item) => item.trim()).filter(Boolean);
}
