import { foldText, isUnspaced, WORD, wordsOf } from "../mirror/text/fold.ts";
import { labelledExcerpt } from "../primitives/text.ts";
import type { WikiPassage } from "./passages.ts";

/** The index matches stems. This many letters from the end of a word are taken for its ending. */
const ENDING = 3;
const SHORTEST_STEM = 4;
/** The share of an excerpt that follows the offset which it is cut around. */
const SHARE_AFTER = 0.6;

interface Match {
  at: number;
  /** Which of the sought words it is. */
  word: number;
  isExact: boolean;
}

/** At most `maxChars` of a passage, around the place that has the most of the words, or names, that it was found by. */
export function excerptOf({ wiki, passage: { text, labelLength }, sought }: WikiPassage, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const namesOf = (guid: string): string[] => {
    const page = wiki.mirror.pages.get(guid);
    return [page?.row?.name ?? "", ...(page?.aliases ?? [])].flatMap(wordsOf);
  };
  const { terms, about = [] } = sought?.filter ?? {};
  const words =
    terms?.flatMap((term) => term.words) ?? [...about, ...(sought?.page ? [sought.page] : [])].flatMap(namesOf);
  const matches = matchesIn(text, [...new Set(words)]).filter(({ at }) => at >= labelLength);
  // Each of the two marks for a cut takes a character.
  const length = Math.max(1, maxChars - 2);
  return labelledExcerpt(text, labelLength, bestOffset(matches, (length - labelLength) * SHARE_AFTER - 20), length);
}

function matchesIn(text: string, words: string[]): Match[] {
  const stems = words.map((word) => word.slice(0, Math.max(SHORTEST_STEM, word.length - ENDING)));
  const matches: Match[] = [];
  for (const { 0: written, index } of words.length > 0 ? text.matchAll(WORD) : []) {
    const folded = foldText(written);
    for (const [word, sought] of words.entries()) {
      const offset = isUnspaced(sought) ? folded.indexOf(sought) : folded.startsWith(stems[word] ?? sought) ? 0 : -1;
      if (offset >= 0) matches.push({ at: index + offset, word, isExact: isUnspaced(sought) || folded === sought });
    }
  }
  return matches.sort((a, b) => a.at - b.at);
}

/** The first match after which the most different words follow within `reach`. An exact one counts double. */
function bestOffset(matches: Match[], reach: number): number {
  let best = { at: 0, score: 0 };
  for (const [index, { at }] of matches.entries()) {
    const scores = new Map<number, number>();
    for (let next = index; next < index + 50; next++) {
      const match = matches[next];
      if (!match || (next > index && match.at - at > reach)) break;
      scores.set(match.word, Math.max(scores.get(match.word) ?? 0, match.isExact ? 2 : 1));
    }
    const score = [...scores.values()].reduce((sum, one) => sum + one, 0);
    if (score > best.score) best = { at, score };
  }
  return best.at;
}
