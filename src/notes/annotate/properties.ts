// The properties that mean something to the rules, and how to look them up.
import type { Property, Text } from "../document.ts";
import { TextBuilder } from "../text.ts";

export const KEYS = {
  title: ["title"],
  aliases: ["aliases", "alias"],
  kind: ["type", "categories"],
  description: ["description", "summary"],
  date: ["date", "created"],
  createdAt: ["created_at"],
  tags: ["tags", "tag"],
  url: ["tiro_url"],
  updated: ["updated", "updated_at"],
  meetingId: ["tiro_guid", "granola_id"],
};

/** The note's own properties under `keys`, in the order of `keys`. */
export function named(properties: readonly Property[], keys: string[]): Property[] {
  const found = properties.filter(({ key, isOfItem }) => !isOfItem && keys.includes(key));
  return found.sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key));
}

export function termsOf(properties: readonly Property[], keys: string[]): string[] {
  return named(properties, keys).flatMap(({ terms }) => terms);
}

/** A property's values as one text. */
export function textOf({ values }: Property): Text {
  const whole = new TextBuilder();
  for (const value of values) {
    whole.write(" ");
    whole.append(value);
  }
  return whole.build();
}
