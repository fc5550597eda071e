// The SQLite binding ends a string at its first NUL and mangles half a surrogate pair, so "p5\0x" would find the page
// "p5". Such characters are stored as U+FFFF and four hex digits instead.

const UNSAFE = /[\0\uffff\p{Cs}]/gu;
const UNSAFE_IN_JSON = /\\u(?:0000|d)|\uffff/;

export function escapeText(text: string): string {
  if (text.isWellFormed() && !text.includes("\0") && !text.includes("\uffff")) return text;
  return text.replace(UNSAFE, (unit) => `\uffff${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function unescapeText(text: string): string {
  if (!text.includes("\uffff")) return text;
  return text.replace(/\uffff([\da-f]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** A list as JSON, for `json_each`, with its strings escaped as they are stored. */
export function escapeList(list: readonly unknown[]): string {
  const json = JSON.stringify(list);
  if (!UNSAFE_IN_JSON.test(json)) return json;
  return JSON.stringify(list, (_, value) => (typeof value === "string" ? escapeText(value) : value));
}
