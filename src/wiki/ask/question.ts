// Reads a question by itself, without the wiki.

import type { Period } from "../../mirror/model.ts";
import { isUnspaced } from "../../mirror/text/fold.ts";
import { phraseOf, termsOf } from "../../mirror/text/search.ts";
import { badInput } from "../../primitives/bad-input.ts";
import { roleOf } from "./framing.ts";
import { isPeriodWord, periodIn } from "./period.ts";

export const MAX_QUESTION = 1000;
/** Particles, and the endings of the commonest verbs. What comes before them must be two letters or more. */
const KOREAN_ENDING =
  /(?<=..)(?:(?:[하했한할해되됐된될돼]|이었|였).*|(?:에서|에게|한테|으로|까지|부터|보다|이랑|님)?[은는이가을를의에로와과도만]?)$/u;
const HANGUL = /^\p{sc=Hangul}/u;
/** In Japanese, a word's ending, and the words that only join others, are in hiragana. */
const HIRAGANA_END = /\p{sc=Hiragana}+$/u;

/** A word that a question is about. */
export interface Keyword {
  written: string;
  /** Folded. Several for a phrase, or for a word with parts such as "co-op". */
  words: string[];
  /** FTS5 queries. Each that a passage matches earns it a part of the keyword's weight. */
  pieces: string[];
  /** As in a search's term. */
  literals: string[];
}

export interface Question {
  text: string;
  keywords: Keyword[];
  /** The month or the year that it names. */
  period: Required<Period> | undefined;
  wantsDecisions: boolean;
  wantsLatest: boolean;
}

/** `now` places a month that is given without its year. */
export function readQuestion(text: string, now: number): Question {
  if (!text.trim()) throw badInput("question", "must not be blank.");
  const length = [...text].length;
  if (length > MAX_QUESTION) throw badInput("question", `must have at most ${MAX_QUESTION} characters, not ${length}.`);

  const all = termsOf(text).flatMap(({ written, words, literals }): Keyword[] => {
    const isQuoted = written.includes(" ");
    if (isQuoted || !words.some(isUnspaced)) return keywordsOf(written, words, literals, isQuoted);
    return words
      .flatMap(segmentsOf)
      .map((word) => ({ written: word, words: [word], pieces: piecesOf(word), literals: [] }));
  });
  const roles = all.map(({ words, literals }) =>
    words.length > 1 || literals.length > 0 ? "subject" : roleOf(words[0] ?? ""),
  );
  const subjects = all.filter((_, index) => roles[index] === "subject");
  const period = periodIn(text, now);
  // A month is a period and no keyword. A year may be both, as in "the 2027 budget".
  const topics = subjects.filter(({ words }) => !period || !words.every(isPeriodWord));
  const years = subjects.filter(({ written }) => topics.length > 0 && /^\d{4}$/.test(written));
  return {
    text,
    keywords: [
      ...new Map([...topics, ...years].map((keyword) => [`${keyword.pieces} ${keyword.literals}`, keyword])).values(),
    ],
    period,
    wantsDecisions: roles.includes("deciding"),
    wantsLatest: roles.includes("latest"),
  };
}

/** "Ann's" is Ann. "Promise.any" is itself, and also each of its parts. */
function keywordsOf(written: string, words: string[], literals: string[], isQuoted: boolean): Keyword[] {
  const phrase = (some: string[]): string => phraseOf({ words: some, isPrefix: false });
  if (words.length === 0) return [];
  if (isQuoted || words.length === 1) return [{ written, words, pieces: [phrase(words)], literals }];
  if (/['’]/.test(written))
    return termsOf(written.replace(/['’]\w{1,2}$/, "").replace(/['’]/g, "-")).flatMap((term) =>
      keywordsOf(term.written, term.words, literals, false),
    );
  const parts = words.filter((word) => roleOf(word) === "subject").map((word) => phrase([word]));
  return [{ written, words, pieces: [phrase(words), ...parts], literals }];
}

let segmenter: Intl.Segmenter | undefined;

/** The words of a run of Korean, Japanese, Chinese or Thai, without their particles and endings. */
function segmentsOf(run: string): string[] {
  if (!isUnspaced(run)) return [run];
  if (HANGUL.test(run)) return [roleOf(run) === "subject" ? run.replace(KOREAN_ENDING, "") : run];
  segmenter ??= new Intl.Segmenter("ja", { granularity: "word" });
  return Array.from(segmenter.segment(run), ({ segment }) => segment.replace(HIRAGANA_END, "")).filter(Boolean);
}

/** The index holds pairs of letters. A long word may be written with a space in it, so each pair counts by itself. */
function piecesOf(word: string): string[] {
  const letters = [...word];
  const pairs =
    HANGUL.test(word) && letters.length > 2 ? letters.slice(1).map((letter, index) => letters[index] + letter) : [word];
  return pairs.map((pair) => phraseOf({ words: [pair], isPrefix: false }));
}
