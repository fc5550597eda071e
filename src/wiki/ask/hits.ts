// Which passages hold which of a question's words.

import type { Mirror } from "../../mirror/mirror.ts";
import { isUnspaced, wordsOf } from "../../mirror/text/fold.ts";
import { phraseOf } from "../../mirror/text/search.ts";
import type { Named } from "./named.ts";
import type { Keyword } from "./question.ts";
import type { Scope } from "./scope.ts";

/** A passage's clues are the bits of one number. */
const MAX_CLUES = 31;
const ALIASES_TRIED = 20;
/** In fewer passages than this, any word that occurs at all would seem common. */
const FEWEST_PASSAGES = 50;
/** A person's name says less of the subject than its rarity would have it. What they said is favoured besides. */
const PERSON = 0.6;

export interface Hits {
  /** What each clue is worth. Together with the words that match nothing, they add up to 1. */
  weights: number[];
  /** By a passage's id, a bit for each clue in its own text, and for each in a heading above it. */
  own: Uint32Array;
  above: Uint32Array;
  /** The passages with any bit. */
  ids: number[];
  unmatched: Keyword[];
  /** An FTS5 query for any of the clues. */
  anyClue: string | undefined;
}

/** One thing to look for: a keyword, or a piece of one. */
interface Clue {
  keyword: Keyword;
  query: string;
  own: number[];
  above: number[];
}

export function findHits(mirror: Mirror, scope: Scope, keywords: Keyword[], named: Named[]): Hits {
  const clues = keywords.flatMap((keyword) => cluesFor(mirror, scope, keyword, named));
  const isMatched = ({ own, above }: Clue): boolean => own.length + above.length > 0;

  const worthOf = ({ keyword, own }: Clue): number => {
    const isPerson = named.some((page) => page.isPerson && keyword.words.every((word) => page.words.includes(word)));
    // BM25's inverse document frequency.
    const rarity = Math.log(
      1 + (Math.max(scope.size, FEWEST_PASSAGES, own.length) - own.length + 0.5) / (own.length + 0.5),
    );
    return ((isPerson ? PERSON : 1) * rarity) / Math.sqrt(keyword.pieces.length);
  };
  const total = clues.reduce((sum, clue) => sum + worthOf(clue), 0);
  const kept = clues
    .filter(isMatched)
    .sort((a, b) => worthOf(b) - worthOf(a))
    .slice(0, MAX_CLUES);

  const [own, above] = [new Uint32Array(scope.range[1] + 1), new Uint32Array(scope.range[1] + 1)];
  const ids: number[] = [];
  function mark(bits: Uint32Array, id: number, bit: number): void {
    if (!own[id] && !above[id]) ids.push(id);
    bits[id] = (bits[id] ?? 0) | (1 << bit);
  }
  for (const [bit, clue] of kept.entries()) {
    for (const id of clue.own) mark(own, id, bit);
    for (const id of clue.above) mark(above, id, bit);
  }
  return {
    weights: kept.map((clue) => worthOf(clue) / total),
    ...{ own, above, ids },
    unmatched: keywords.filter((keyword) => !clues.some((clue) => clue.keyword === keyword && isMatched(clue))),
    anyClue: clues.map(({ query }) => query).join(" OR ") || undefined,
  };
}

/** What those clues are worth together. */
export function weightOf({ weights }: Hits, bits: number): number {
  let sum = 0;
  for (let rest = bits; rest; rest &= rest - 1) sum += weights[31 - Math.clz32(rest & -rest)] ?? 0;
  return sum;
}

/** A word of a page's name is also found wherever another of the page's names stands, and a person's wherever they speak. */
function cluesFor(mirror: Mirror, scope: Scope, keyword: Keyword, named: Named[]): Clue[] {
  const { postings } = mirror;
  const pages = named.filter(({ words }) => keyword.words.every((word) => words.some((own) => own.includes(word))));
  const aliases = pages.filter(({ isWhole }) => isWhole).flatMap(({ guid }) => namesOf(mirror, guid));
  const spoken = pages
    .flatMap(({ guid, isPerson }) => (isPerson ? postings.passing({ speaker: guid }) : []))
    .concat(scope.seesSpeakers ? spokenUnder(mirror, keyword) : []);
  const { words, written, literals } = keyword;
  const signed =
    literals.length > 0
      ? new Set(postings.passing({ terms: [{ written, words, literals, isPrefix: false }] }))
      : undefined;
  // A note's title stands above all of it, as a heading does.
  const titled = scope.seesTitles && !signed ? postings.titled(words.join(" ")).filter((id) => scope.has(id)) : [];
  return keyword.pieces.map((piece) => {
    const query = [piece, ...aliases].join(" OR ");
    const within = (columns: string): number[] => {
      const ids = postings.matching(`{${columns}}: (${query})`, scope.range);
      return scope.ids || signed ? ids.filter((id) => scope.has(id) && (signed?.has(id) ?? true)) : ids;
    };
    const own = within("text label");
    return {
      keyword,
      query,
      own: spoken.length > 0 ? [...new Set([...own, ...spoken.filter((id) => scope.has(id))])] : own,
      above: within("headings").concat(titled),
    };
  });
}

/** On Tiro, a speaker's name is not in the text of their turns, and they may have no page. */
function spokenUnder({ search, postings }: Mirror, { words }: Keyword): number[] {
  // A particle may follow a Korean or Japanese name.
  const isNamedBy = (own: string, word: string): boolean =>
    own === word || (isUnspaced(own) && own.length > 1 && word.startsWith(own));
  const speakerNames = search
    .speakerNames()
    .filter((name) => words.length > 0 && words.every((word) => wordsOf(name).some((own) => isNamedBy(own, word))));
  return speakerNames.length > 0 ? postings.passing({ speakerNames }) : [];
}

/** As FTS5 phrases. */
function namesOf({ pages }: Mirror, guid: string): string[] {
  const page = pages.get(guid);
  const names = [page?.row?.name ?? "", ...(page?.aliases.slice(0, ALIASES_TRIED) ?? [])].map(wordsOf);
  return names.filter((words) => words.length > 0).map((words) => phraseOf({ words, isPrefix: false }));
}
