import type { Property } from "../../document.ts";
import { keyOf } from "../../text.ts";
import { readInline } from "./inline.ts";

/** A YAML list or single value, or a `key:: value` line about the note or about one of its list items. */
type Form = "list" | "value" | "field" | "item";

const WIKILINK = /^#?\[\[([^[\]|#]+?)(?:\.md)?(?:[|#][^[\]]*)?\]\]$/;
const BETWEEN_COMMAS = /(?:\[\[[^[\]]*\]\]|\([^()]*\)|[^,，、;])+/g;

export function propertyOf(name: string, written: string[], line: number, form: Form): Property {
  const values = written.filter(Boolean);
  // A field has no other way to write a list than with commas.
  const items = form === "field" ? values.flatMap((value) => value.match(BETWEEN_COMMAS) ?? []) : values;
  const terms = items.map((item) => item.trim()).filter(Boolean);
  return {
    name: name.trim(),
    key: keyOf(name),
    values: values.map((typed) => {
      const { text, marks, breaks } = readInline(typed);
      return { text, marks, breaks, typed };
    }),
    terms: terms.map((term) => WIKILINK.exec(term)?.[1]?.trim() ?? term),
    isList: form === "list",
    isOfItem: form === "item",
    line,
  };
}
