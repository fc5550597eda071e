import { CJK } from "../../primitives/text.ts";

/** A word, or a run of Korean, Japanese or Chinese letters, in which nothing marks where a word ends. */
export const WORD: RegExp = new RegExp(String.raw`[${CJK}]+|(?:(?![${CJK}])[\p{L}\p{M}\p{N}])+`, "gu");
const STARTS_CJK = new RegExp(`^[${CJK}]`, "u");
const NOT_ASCII = /[^\0-\x7f]/;

/** Names match whole, whatever their case and Unicode form. */
export function foldName(name: string): string {
  return name.trim().normalize("NFKC").toLowerCase();
}

/** Searches also ignore accents. */
export function foldText(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

export function wordsOf(text: string): string[] {
  return foldText(text).match(WORD) ?? [];
}

export function isCjk(word: string): boolean {
  return STARTS_CJK.test(word);
}
