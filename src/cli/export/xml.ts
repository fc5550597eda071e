import type { Value } from "./graph.ts";

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** Markup, and the characters that a parser would change or drop unless they are written as references. */
const SPECIAL = /[&<>"\t\n\r\x7f-\x9f\u2028\u2029]/g;
/** XML 1.0 cannot hold these, even as references. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const CONTROL_PICTURES = 0x2400;

/** A template whose values stay text, in an element or between double quotes. */
export function xml(markup: TemplateStringsArray, ...values: Value[]): string {
  return String.raw({ raw: markup }, ...values.map((value) => escapeXml(String(value ?? ""))));
}

/** The attributes that have a value, each as `write` gives it. */
export function joinValues(attributes: Record<string, Value>, write: (name: string, value: Value) => string): string {
  return Object.entries(attributes)
    .map(([name, value]) => (value === undefined ? "" : write(name, value)))
    .join("");
}

/** A forbidden control character becomes Unicode's picture of it, such as ␛, and any other forbidden one U+FFFD. */
function escapeXml(text: string): string {
  return text
    .replace(FORBIDDEN, (unit) => (unit < " " ? String.fromCharCode(CONTROL_PICTURES + unit.charCodeAt(0)) : "\ufffd"))
    .replace(SPECIAL, (unit) => `&#${unit.charCodeAt(0)};`);
}
