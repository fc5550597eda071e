import { unescape as unescapeQuery } from "node:querystring";

/** The letters of Korean, Japanese and Chinese, as the inside of a character class. `ー` belongs to no one script. */
export const CJK = String.raw`\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}ー`;

/** Spaces between such letters, which writers put in or leave out as they please. */
export const CJK_GAP = new RegExp(`(?<=[${CJK}]) +(?=[${CJK}])`, "gu");

const PLAIN_WORDS = /^[!-~]+(?: [!-~]+)*$/;

/** What two spellings of one name or path have in common. */
export function fold(name: string): string {
  if (PLAIN_WORDS.test(name)) return name.toLowerCase();
  return name
    .normalize("NFC")
    .toLowerCase()
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** About `length` characters of `text` around the offset `at`, with an ellipsis wherever it is cut. */
export function excerpt(text: string, at: number, length: number): string {
  if (text.length <= length) return text;
  const start = Math.max(0, Math.min(at - Math.floor(length * 0.4), text.length - length));
  const end = start + length;
  let part = text.slice(start, end);
  // Drop what a cut leaves of a word or, in text without spaces, of a surrogate pair.
  if (start > 0) part = `…${part.replace(/^\S{0,30} |^\p{Cs}/u, "")}`;
  if (end < text.length) part = `${part.replace(/ \S{0,30}$|\p{Cs}$/u, "")}…`;
  return part;
}

/** A copy of `text`. A piece cut from a file's text would keep the whole of it in memory. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

/** Undoes percent-encoding, and leaves a `%` that encodes nothing ("100% done") as it is. */
export function percentDecoded(text: string): string {
  return text.includes("%") ? unescapeQuery(text).normalize("NFC") : text;
}

/** `excerpt`, keeping the first `labelLength` characters, which say who spoke. */
export function labelledExcerpt(text: string, labelLength: number, at: number, length: number): string {
  if (text.length <= length) return text;
  if (labelLength === 0 || labelLength > length / 2) return excerpt(text, at, length);
  const rest = text.slice(labelLength).trimStart();
  const label = `${text.slice(0, labelLength).trimEnd()} `;
  return label + excerpt(rest, at - (text.length - rest.length), length - label.length);
}
