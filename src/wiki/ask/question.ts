// Reads a question by itself, without the wiki.

import type { Period } from "../../mirror/model.ts";
import { isUnspaced } from "../../mirror/text/fold.ts";
import { phraseOf, termsOf } from "../../mirror/text/search.ts";
import { badInput } from "../../primitives/bad-input.ts";
import { groupBy } from "../../primitives/lists.ts";
import { roleOf } from "./framing.ts";
import { periodIn } from "./period.ts";
import { piecesOf, segmentsOf } from "./unspaced.ts";

export const MAX_QUESTION = 1000;
const LAST_MEETING = /\b(?:last|previous) (?:meeting|time|call)\b|지난 ?회의|前回/i;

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
  /** The words that only make it a question. */
  framing: Keyword[];
  period: Required<Period> | undefined;
  wantsDecisions: boolean;
  wantsLatest: boolean;
}

/** `now` places a month that is given without its year. */
export function readQuestion(text: string, now: number): Question {
  if (!text.trim()) throw badInput("question", "must not be blank.");
  const length = [...text].length;
  if (length > MAX_QUESTION) throw badInput("question", `must have at most ${MAX_QUESTION} characters, not ${length}.`);

  const { period, rest } = periodIn(text.normalize("NFKC"), now);
  const all = termsOf(rest.replace(LAST_MEETING, " ")).flatMap(({ written, words, literals }): Keyword[] => {
    const isQuoted = written.includes(" ");
    if (isQuoted || !words.some(isUnspaced)) return keywordsOf(written, words, literals, isQuoted);
    return words
      .flatMap((run) => (isUnspaced(run) ? segmentsOf(run) : run))
      .map((word) => ({ written: word, words: [word], pieces: piecesOf(word), literals: [] }));
  });
  const distinct = [...new Map(all.map((keyword) => [`${keyword.pieces} ${keyword.literals}`, keyword])).values()];
  const byRole = groupBy(distinct, (keyword) =>
    isMeantAsWritten(keyword, rest) ? "subject" : roleOf(keyword.words[0] ?? ""),
  );
  return {
    text,
    keywords: byRole.get("subject") ?? [],
    framing: byRole.get("framing") ?? [],
    period,
    wantsDecisions: byRole.has("deciding"),
    wantsLatest: byRole.has("latest") || LAST_MEETING.test(rest),
  };
}

/** Quotes make a subject of a common word, and so does a capital amid small letters: Go, IT, Will. */
function isMeantAsWritten({ written, words, literals }: Keyword, text: string): boolean {
  if (words.length > 1 || literals.length > 0) return true;
  if (!/^\w{2,}$/.test(written)) return false;
  const isName = /^[A-Z]/.test(written) && / [a-z]/.test(text) && new RegExp(`[\\w,] ${written}\\b`).test(text);
  return isName || new RegExp(`["“]${written}["”]`).test(text);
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
