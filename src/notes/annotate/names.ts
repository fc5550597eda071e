// What a person's name looks like, and how to cut it out of what is written around it.

import { CJK, CJK_GAP, fold } from "../../primitives/text.ts";
import type { Piece } from "./segments.ts";
import { oneOf, wordsFor } from "./words.ts";

const LONGEST = 60;
const BEFORE_NAME = /^[^\p{L}\p{N}([<]*(?:(?:Dr|Mr|Mr?s|Prof)\.? )?/u;
// A role, handle, address or company: "(chair)", "@ann", "<ann@…>", "| Acme", "- Acme".
const AFTER_NAME = /[(（[<|]| @| [-–—/](?: |$)|[–—]| \S+@/;
const NAME_END = new RegExp(`(?:${wordsFor("honorific")}|(?<=\\p{L}{3})[.。]|[,、:;*]) ?$`, "u");
const CAPITALIZED = /^(?:\p{Ll}{1,2}['’-])?[\p{Lu}\p{Lo}][\p{L}\p{M}.'’・·-]*$/u;
const PARTICLE = /^(?:van|von|de[lnr]?|della|d[aiu]|[dl][ao]s|l[ae]|te[nr]|bin|ibn|al|el|y)$/;
const HANDLE = /^(?=.*\p{L}{2})[\p{L}\p{N}][\p{L}\p{M}\p{N}.'’_-]*$/u;
const ALL_CJK = new RegExp(`^[${CJK}々・ ]+$`, "u");
const CJK_NAME =
  /^(?:\p{sc=Hangul}{2,4}|[\p{sc=Han}々]{1,4}[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]{1,4}|[\p{sc=Katakana}ー・]{2,16}|\p{sc=Hiragana}{2,4})$/u;
const TITLE = new RegExp(String.raw`^(?:(?:.* )?${wordsFor("title")}|[JS]r|I{2,3})\.?$`, "i");
const TITLE_AFTER_CJK = new RegExp(
  String.raw`(?<=^(?:\p{sc=Hangul}{3,4}|[\p{sc=Han}々 ]{2,7}?)) ?${wordsFor("title")}$`,
  "iu",
);
const PLACEHOLDER = oneOf("placeholder");
const NOT_IN_NAME = oneOf("notInName");
const NOT_A_NAME = oneOf(
  "placeholder",
  "nobody",
  "field",
  "date",
  "attendees",
  "attendeeGroup",
  "absent",
  "decisionHeading",
  "decisionLabel",
  "taskHeading",
  "taskLabel",
);
const ABSENT = new RegExp(`(?<![a-z])${wordsFor("absent")}(?![a-z])`, "i");
const BETWEEN_NAMES =
  /\([^()]{0,200}\)|（[^（）]{0,200}）|<[^<>]{0,200}>|\[\[[^[\]]{0,200}\]\]|([,，、;]|(?<= )(?:and|&|및) )/g;

/** "Ann Lee" from "Ann Lee @annlee (chair)". */
export function nameIn({ text, at }: Piece): Piece {
  const start = BEFORE_NAME.exec(text)?.[0].length ?? 0;
  const rest = text.slice(start, start + 4 * LONGEST);
  const end = rest.search(AFTER_NAME);
  return { text: (end < 0 ? rest : rest.slice(0, end)).replace(NAME_END, "").trim(), at: at + start };
}

/** The parts of "Ann (host, notes), Bo and Cy". */
export function splitNames({ text, at }: Piece): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  for (const { 1: separator, index } of text.matchAll(BETWEEN_NAMES)) {
    if (!separator) continue;
    pieces.push({ text: text.slice(start, index), at: at + start });
    start = index + separator.length;
  }
  pieces.push({ text: text.slice(start), at: at + start });
  return pieces.filter((piece) => piece.text.trim());
}

/** "Product Manager", "Acme Corp", "PhD", "Jr.". */
export function isTitle(text: string): boolean {
  return text.length <= LONGEST && TITLE.test(text);
}

/** "한서윤" from "한서윤 팀장". In Korean and Japanese, a title follows the name with no comma. */
export function withoutTitle(name: string): string {
  return name.replace(TITLE_AFTER_CJK, "").trimEnd();
}

/** Written as a name is: "Ann", "Antoine du Hamel", "한서윤". */
export function isName(text: string): boolean {
  const words = wordsOfName(text);
  if (words.length === 0 || words.length > 5) return false;
  if (ALL_CJK.test(text)) return CJK_NAME.test(words.join(""));
  return words.every((word, index) => CAPITALIZED.test(word) || (index < words.length - 1 && PARTICLE.test(word)));
}

/** More than one word, or a Korean or Japanese name, which needs no space. */
export function isFullName(text: string): boolean {
  return isName(text) && (text.includes(" ") || ALL_CJK.test(text));
}

/** How many words a name has besides such as "van" and "der". */
export function mainWordsOf(name: string): number {
  return name.split(" ").filter((word) => !PARTICLE.test(word.toLowerCase())).length;
}

/** Could be a handle or a hastily typed name, such as "annlee" or "Ann lee", if it stands among names. */
export function mayBeName(text: string): boolean {
  const words = wordsOfName(text);
  if (words.length === 0 || words.length > 3 || ALL_CJK.test(text)) return false;
  return words.every((word) => HANDLE.test(word) || CAPITALIZED.test(word));
}

/** "TBD", "none", "Add your name here". */
export function isPlaceholder(text: string): boolean {
  return text.length < LONGEST && PLACEHOLDER.test(text.replace(/^[([]|[.。)\]]+$/g, ""));
}

export function isSentence(text: string): boolean {
  const words = text.split(" ");
  return words.length > 3 && words.some((word) => word === word.toLowerCase() && NOT_IN_NAME.test(word));
}

export function saysAbsent(text: string): boolean {
  return ABSENT.test(text);
}

/** What spellings of one person's name have in common. Only the accents of Latin, Greek and Cyrillic are dropped. */
export function personKey(name: string): string {
  if (/^[ -~]*$/.test(name)) return fold(name);
  return fold(name.normalize("NFD").replace(/[\u0300-\u036f]/g, ""))
    .replace(CJK_GAP, "")
    .replaceAll("’", "'");
}

/** None, if `text` cannot be anyone's name. */
function wordsOfName(text: string): string[] {
  if (text.length < 2 || text.length > LONGEST || NOT_A_NAME.test(text)) return [];
  const words = text.split(" ");
  // "To", "An" and "No" are names too, so a short word counts against a name only in lower case or on its own.
  const isOdd = (word: string): boolean => NOT_IN_NAME.test(word) && !(words.length > 1 && /^[A-Z][a-z]$/.test(word));
  return words.some(isOdd) ? [] : words;
}
