import MiniSearch from "minisearch";
import { CJK, CJK_GAP, fold } from "../../../primitives/text.ts";
import type { Page, Wiki } from "../link/model.ts";
import { fileNameOf } from "../parse/paths.ts";

export interface Hit {
  page: Page;
  /** Above 0 and at most 1. */
  score: number;
}

interface Entry {
  id: number;
  page: Page;
  /** A name, an alias or a file name, normalized. */
  text: string;
  isName: boolean;
}

interface Index {
  entries: Entry[];
  words: MiniSearch<Entry>;
}

const WORD = new RegExp(String.raw`[${CJK}]+|(?:(?![${CJK}])[\p{L}\p{M}\p{N}])+`, "gu");
const IS_CJK = new RegExp(`^[${CJK}]`, "u");
const indexes = new WeakMap<Wiki, Index>();

/** The pages with a name like `keyword`: exact matches, then prefixes, then those with its words or near misses. */
export function search(wiki: Wiki, keyword: string): Hit[] {
  const index = indexes.get(wiki) ?? buildIndex(wiki);
  indexes.set(wiki, index);
  const scores = new Map<Page, number>();
  const offer = (page: Page, score: number): unknown => scores.set(page, Math.max(score, scores.get(page) ?? 0));

  const query = normalize(keyword);
  const whole = query.replace(CJK_GAP, "");
  for (const { page, text, isName } of index.entries) {
    if (text === whole) offer(page, isName ? 1 : 0.9);
    else if (text.startsWith(whole)) offer(page, 0.6 + (0.2 * whole.length) / text.length);
  }

  const terms = [...new Set(termsOf(query))];
  const results = index.words.search(terms.join(" "));
  const complete = results.filter((result) => result.queryTerms.length === terms.length);
  const isLastResort = scores.size === 0 && complete.length === 0;
  const kept = isLastResort ? results.filter((result) => result.queryTerms.length * 2 >= terms.length) : complete;
  for (const { id, score } of kept) {
    const entry = index.entries[id];
    if (entry) offer(entry.page, (0.5 * score) / (kept[0]?.score ?? score));
  }

  return [...scores]
    .map(([page, score]) => ({ page, score }))
    .sort((a, b) => b.score - a.score || b.page.mentions.length - a.page.mentions.length);
}

function buildIndex(wiki: Wiki): Index {
  const entries: Entry[] = [];
  for (const page of wiki.pages) {
    const names = page.note ? [page.name, ...page.note.aliases, fileNameOf(page.note.path)] : [page.name];
    const texts = new Set(names.map((name) => normalize(name).replace(CJK_GAP, "")));
    for (const [rank, text] of [...texts].entries())
      entries.push({ id: entries.length, page, text, isName: rank === 0 });
  }
  const words = new MiniSearch<Entry>({
    fields: ["text"],
    // The last letter of a CJK word starts no pair, so a one-letter query could not find it by prefix.
    tokenize: (text) => [...termsOf(text), ...wordsOf(text).flatMap((word) => lettersOf(word).slice(1).slice(-1))],
    processTerm: withoutAccents,
    searchOptions: { tokenize: (terms) => terms.split(" "), prefix: true, fuzzy: typosAllowed },
  });
  words.addAll(entries);
  return { entries, words };
}

function normalize(text: string): string {
  return fold(text.normalize("NFKC"));
}

function withoutAccents(term: string): string {
  return IS_CJK.test(term) ? term : term.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

function lettersOf(word: string): string[] {
  return IS_CJK.test(word) ? [...word] : [];
}

/** Words, but a CJK word as its pairs of letters, since nothing marks where its parts end. */
function termsOf(text: string): string[] {
  return wordsOf(text).flatMap((word) => {
    const letters = lettersOf(word);
    return letters.length > 2 ? letters.slice(1).map((letter, index) => letters[index] + letter) : word;
  });
}

function typosAllowed(term: string): number {
  if (term.length < 4 || term.length > 40 || /\d/.test(term)) return 0;
  return term.length < 7 ? 1 : 2;
}
