import { distance } from "fastest-levenshtein";
import type { Mirror } from "../mirror/mirror.ts";
import { NAME_RANK, type Name } from "../mirror/names.ts";
import { foldName, isUnspaced, wordsOf } from "../mirror/text/fold.ts";
import { compareText } from "../primitives/text.ts";

/** Each word of a keyword adds to its statement, and no name has so many. */
const MAX_WORDS = 100;

interface Keyword {
  key: string;
  words: string[];
}

/** The pages with a name like `text`, best first. */
export function rankNames({ names }: Mirror, text: string, type: string | undefined): [guid: string, score: number][] {
  const keyword = { key: foldName(text), words: [...new Set(wordsOf(text))] };
  if (keyword.words.length > MAX_WORDS) return [];
  const scored = (candidates: Name[], score: (name: Name, keyword: Keyword) => number): (Name & { score: number })[] =>
    candidates.map((name) => ({ ...name, score: score(name, keyword) })).filter(({ score }) => score > 0);

  let hits = scored(names.holding(keyword.words.map(piecesOf), keyword.key, type), scoreOf);
  if (hits.length === 0 && keyword.words.length > 0) {
    const starts = keyword.words.map((word) => (isUnspaced(word) ? word.slice(0, 2) : word));
    hits = scored(names.holding([starts], keyword.key, type), lastResortScore);
  }
  hits.sort((a, b) => b.score - a.score || a.mentionRank - b.mentionRank || compareText(a.sortKey, b.sortKey));
  const best = new Map<string, number>();
  for (const { page, score } of hits) if (!best.has(page)) best.set(page, score);
  return [...best];
}

/**
 * From 1 down: the name itself, an alias, whole words of either, the starts of words, a part of a word; then the same
 * in the file's name; then a guess at a misspelling. Within each, a shorter name scores more.
 */
function scoreOf(name: Name, keyword: Keyword): number {
  const score = matchScore(name, keyword);
  if (score === 0) return guessScore(name, keyword);
  if (name.rank === NAME_RANK.file) return 0.2 + 0.19 * score;
  return name.rank === NAME_RANK.alias ? score - (score > 0.9 ? 0.1 : 0.01) : score;
}

function matchScore({ key, words: spaced }: Name, keyword: Keyword): number {
  if (key === keyword.key) return 1;
  if (keyword.words.length === 0) return 0.45;
  const words = spaced.split(" ");
  const [letters, sought] = [words.join(""), keyword.words.join("")];
  if (letters === sought) return 0.95;
  const closeness = 0.05 * Number(letters.startsWith(sought)) + 0.04 * Math.min(1, sought.length / letters.length);
  if (keyword.words.every((word) => words.includes(word))) return 0.7 + closeness;
  const startsAWord = (start: string): boolean => words.some((word) => word.startsWith(start));
  if (letters.startsWith(sought) || keyword.words.every(startsAWord)) return 0.55 + closeness;
  // Only in CJK text may a word run across the name's spaces, which writers place as they please.
  return keyword.words.every((word) => (isUnspaced(word) ? letters : spaced).includes(word)) ? 0.42 + closeness : 0;
}

function guessScore({ words: spaced, rank }: Name, keyword: Keyword): number {
  const words = spaced.split(" ");
  let typos = 0;
  for (const sought of keyword.words) {
    const least = Math.min(...words.map((word) => (word.startsWith(sought) ? 0 : typosBetween(word, sought))));
    if (least > typosAllowed(sought)) return 0;
    typos += least;
  }
  return 0.05 + 0.14 / (1 + typos + rank / 4 + spaced.length / 1000);
}

/** Where nothing matches: names with half of the words, or that a CJK word with a particle starts with. */
function lastResortScore({ words: spaced }: Name, keyword: Keyword): number {
  const words = spaced.split(" ");
  const isThere = (sought: string): boolean =>
    words.some((word) => word.startsWith(sought) || (isUnspaced(word) && word.length > 1 && sought.startsWith(word)));
  const share = keyword.words.filter(isThere).length / keyword.words.length;
  return share >= 0.5 ? 0.04 * share : 0;
}

/** The edit distance, in which a swap of two letters at the first difference counts once. */
function typosBetween(word: string, sought: string): number {
  let at = 0;
  while (at < sought.length && word[at] === sought[at]) at++;
  const edits = distance(word, sought);
  const isSwap = edits > 1 && word[at] === sought[at + 1] && word[at + 1] === sought[at];
  return isSwap ? Math.min(edits, 1 + distance(word.slice(at + 2), sought.slice(at + 2))) : edits;
}

function typosAllowed(word: string): number {
  if (word.length < 4 || word.length > 40 || /\d/.test(word) || isUnspaced(word)) return 0;
  return word.length < 7 ? 1 : 2;
}

/**
 * A word that is cut into one more piece than it may have typos keeps at least one piece whole. A swap across a cut
 * spoils two, so the piece after each cut is also given with that swap undone.
 */
function piecesOf(word: string): string[] {
  const [letters, count] = [[...word], typosAllowed(word) + 1];
  const cut = (index: number): number => Math.floor((index * letters.length) / count);
  return Array.from({ length: count }, (_, index) => {
    const [start, end] = [cut(index), cut(index + 1)];
    const piece = letters.slice(start, end).join("");
    return index === 0 ? [piece] : [piece, [letters[start - 1], ...letters.slice(start + 1, end)].join("")];
  }).flat();
}
