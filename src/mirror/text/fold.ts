import { CJK } from "../../primitives/text.ts";

/** The letters of scripts in which nothing marks where a word ends, as the inside of a character class. */
export const UNSPACED: string = String.raw`${CJK}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
/** A word, or a run of such letters. */
export const WORD: RegExp = new RegExp(String.raw`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, "gu");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const NOT_ASCII = /[^\0-\x7f]/;
/** Accents, the vowel marks of Hebrew and Arabic, and the stroke that stretches an Arabic word. */
const OPTIONAL_MARKS = /(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670]|\u0640/gu;
/** Letters that Unicode does not take apart, as people type them without their keys. */
const PLAIN_LETTERS: Record<string, string> = {
  ...{ ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i" },
  ...{ ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" },
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

/** Names match whole, whatever their case and Unicode form. */
export function foldName(name: string): string {
  return name.trim().normalize("NFKC").toLowerCase();
}

/** Searches also ignore accents. */
export function foldText(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(OPTIONAL_MARKS, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

export function wordsOf(text: string): string[] {
  return foldText(text).match(WORD) ?? [];
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}
