import type { Mirror } from "../../mirror/mirror.ts";
import { foldName, isUnspaced, wordsOf } from "../../mirror/text/fold.ts";
import { roleOf } from "./framing.ts";
import type { Question } from "./question.ts";

const LONGEST_NAME = { words: 6, letters: 12 };
const TOKEN = /[\p{L}\p{M}\p{N}]+(?:[-.'’][\p{L}\p{M}\p{N}]+)*[+#]*/gu;

/** A page that a question names. */
export interface Named {
  guid: string;
  isPerson: boolean;
  /** False for a first name or a surname, which may be several people's. */
  isWhole: boolean;
  /** Folded, as the question has them. */
  words: string[];
}

/** In the question's order. A name inside a longer one does not count. */
export function pagesNamedIn(mirror: Mirror, { text: question, keywords }: Question): Named[] {
  const text = foldName(question).replace(/['’]s?(?!\p{L})/gu, "");
  const found = mirror.names.calledAny(candidatesIn(text));
  const isInside = (key: string): boolean => found.some((other) => other.key !== key && other.key.includes(key));
  const isCapitalized = (key: string): boolean =>
    isUnspaced(key) ||
    !new RegExp(`\\b${key.replace(/\W/g, ".")}\\b`).test(question) ||
    question === question.toLowerCase();
  return found
    .filter(({ key, isPerson }) => !isInside(key) && (!isPerson || key.includes(" ") || isCapitalized(key)))
    .filter(({ key }) => roleOf(key) === "subject" || keywords.some(({ words }) => words[0] === key))
    .sort((a, b) => text.indexOf(a.key) - text.indexOf(b.key))
    .map(({ key, page, isPerson, isWhole }) => ({ guid: page, isPerson, isWhole, words: wordsOf(key) }));
}

/** Each run of words that could be a name. Where words are not spaced, or take particles, it may start and end anywhere. */
function candidatesIn(text: string): string[] {
  const tokens = [...text.matchAll(TOKEN)];
  const candidates = tokens.flatMap(({ 0: token, index: start }, nth) => {
    if ([...token].some(isUnspaced)) {
      const lengths = Array.from({ length: LONGEST_NAME.letters - 1 }, (_, index) => index + 2);
      return [...token].flatMap((_, at) => lengths.map((length) => text.slice(start + at, start + at + length)));
    }
    return tokens.slice(nth, nth + LONGEST_NAME.words).map((last) => text.slice(start, last.index + last[0].length));
  });
  return [...new Set(candidates)];
}
