import { append } from "../../primitives/lists.ts";
import { CJK, CJK_GAP } from "../../primitives/text.ts";
import { MASK } from "../paragraph.ts";

/** What a page is called. */
export interface Named {
  id: string;
  name: string;
  aliases: string[];
  isPerson: boolean;
  /** A topic is only inferred, so it hides no other page's name that lies within its own. */
  isTopic: boolean;
}

interface Spelling {
  page: Named;
  isName: boolean;
  /** The text itself, where case matters. */
  exact: string | undefined;
}

interface Match {
  start: number;
  end: number;
  /** Undefined where the text fits several pages. It still hides the shorter names inside it. */
  page: Named | undefined;
}

/** A long paragraph is searched in windows, so that its matches are never all held at once. */
const WINDOW = 50_000;
/** The marks that follow an emoji, as in "❤️" and "1️⃣", are of no word. */
const LETTER = String.raw`[[\p{L}\p{Mn}\p{Mc}\p{N}_]--[\uFE0E\uFE0F]]`;
/** Where a name may start: a whole word, or any other character, which is then taken with the next. */
const START = new RegExp(String.raw`[${LETTER}--[${CJK}]]+|\S(?=(.?))`, "gsv");
const HAS_ADDRESS = /:\/\/|www\.|@/i;
const ADDRESS = /(?:\b[a-z][a-z+.-]{1,20}:\/\/|\bwww\.)[^\s<>，。、]+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+/gi;
const IS_CJK = new RegExp(`[${CJK}]`, "u");
const IS_WORD = new RegExp(LETTER, "v");
const IS_HANGUL = /\p{sc=Hangul}/u;
const IS_KATAKANA = /[\p{sc=Katakana}ー]/u;

/**
 * Finds the names and aliases of pages in plain text. Each word is looked up among the names' first words, which takes
 * a tenth of the memory that a trie of their letters would.
 */
export class NameFinder {
  readonly #spellings = new Map<string, Spelling[]>();
  /** The lengths of the spellings that start alike, by that start. */
  readonly #lengths = new Map<string, number[]>();
  #longest = 0;

  constructor(pages: Named[]) {
    for (const page of pages) {
      this.#learn(page, page.name, true);
      for (const alias of page.aliases) this.#learn(page, alias, false);
    }
  }

  /** The ids of the pages that `prose` names, each with the offset at which it first does. */
  find(prose: string): Map<string, number> {
    const found = new Map<string, number>();
    const text = HAS_ADDRESS.test(prose) ? prose.replace(ADDRESS, (address) => MASK.repeat(address.length)) : prose;
    for (let from = 0; from < text.length; ) {
      const limit = from + WINDOW;
      // Twice the longest name leaves room for a space after each of its letters.
      const all = this.#matches(text, from, limit + 2 * this.#longest);
      const others = all.filter(({ page }) => !page?.isTopic);
      const topics = others.length < all.length ? longestFirst(all).filter(({ page }) => page?.isTopic) : [];
      const matches = [...longestFirst(others), ...topics];
      from = limit;
      for (const { start, end, page } of matches) {
        if (start >= limit) continue;
        from = Math.max(from, end);
        if (page && start < (found.get(page.id) ?? Infinity)) found.set(page.id, start);
      }
    }
    return found;
  }

  #learn(page: Named, written: string, isName: boolean): void {
    const text = written.replace(CJK_GAP, "");
    const { length } = [...text];
    if (length < 2) return;
    const keepsCase = length <= 3 || (page.isPerson && !text.includes(" "));
    const key = lowerCase(text);
    append(this.#spellings, key, { page, isName, exact: keepsCase ? text : undefined });
    START.lastIndex = 0;
    const first = START.exec(key);
    const start = first ? startOf(first) : "";
    if (!this.#lengths.get(start)?.includes(key.length)) append(this.#lengths, start, key.length);
    this.#longest = Math.max(this.#longest, key.length);
  }

  #matches(text: string, from: number, to: number): Match[] {
    const { closed, offsetOf } = closeGaps(text.slice(from, to));
    const matches: Match[] = [];
    const lower = lowerCase(closed);
    START.lastIndex = 0;
    for (let word = START.exec(lower); word; word = START.exec(lower)) {
      for (const length of this.#lengths.get(startOf(word)) ?? []) {
        const [first, last] = [word.index, word.index + length - 1];
        const spellings = last < lower.length && this.#spellings.get(lower.slice(first, last + 1));
        if (!spellings) continue;
        const [start, end] = [from + offsetOf(first), from + offsetOf(last) + 1];
        const written = closed.slice(first, last + 1);
        const fitting = spellings.filter(({ exact = written }) => exact === written);
        if (fitting.length === 0 || !isWhole(text, start, end)) continue;
        const stated = fitting.some(({ page }) => !page.isTopic)
          ? fitting.filter(({ page }) => !page.isTopic)
          : fitting;
        matches.push({ start, end, page: onlyPage(stated) ?? onlyPage(stated.filter(({ isName }) => isName)) });
      }
    }
    return matches;
  }
}

function startOf(match: RegExpMatchArray): string {
  return match[0] + (match[1] ?? "");
}

/** Lower case at the same offsets: "İ" alone would become two code units. */
function lowerCase(text: string): string {
  return text.replaceAll("İ", "i").replaceAll("’", "'").toLowerCase();
}

/** `text` without the spaces between CJK letters, and the way back from its offsets. */
function closeGaps(text: string): { closed: string; offsetOf: (index: number) => number } {
  const closed = text.replace(CJK_GAP, "");
  if (closed.length === text.length) return { closed, offsetOf: (index) => index };
  const offsets: number[] = [];
  for (let at = 0; at < text.length; at++) if (text[at] === closed[offsets.length]) offsets.push(at);
  return { closed, offsetOf: (index) => offsets[index] ?? index };
}

function isWhole(text: string, start: number, end: number): boolean {
  const [before, first] = [text.charAt(start - 1), text.charAt(start)];
  // Particles follow a Korean word with no space, but nothing comes before it.
  if (IS_HANGUL.test(first) && (IS_HANGUL.test(before) || isSpacedLetter(before))) return false;
  return !runsInto(first, before) && !runsInto(text.charAt(end - 1), text.charAt(end));
}

/** Whether the character at the `edge` of a name and its `neighbour` outside the name are of one word. */
function runsInto(edge: string, neighbour: string): boolean {
  if (IS_KATAKANA.test(edge)) return IS_KATAKANA.test(neighbour);
  return isSpacedLetter(neighbour) && !IS_CJK.test(edge);
}

/** A letter or digit of a script whose words end at a space. */
function isSpacedLetter(character: string): boolean {
  return IS_WORD.test(character) && !IS_CJK.test(character);
}

function onlyPage(spellings: Spelling[]): Named | undefined {
  const page = spellings[0]?.page;
  return spellings.every((spelling) => spelling.page === page) ? page : undefined;
}

/** The matches that no longer one overlaps. */
function longestFirst(matches: Match[]): Match[] {
  if (matches.length < 2) return matches;
  const taken = new Set<number>();
  return matches
    .sort((a, b) => b.end - b.start - (a.end - a.start) || a.start - b.start)
    .filter(({ start, end }) => {
      // What is taken is at least as long, so an overlap covers one of the two ends.
      if (taken.has(start) || taken.has(end - 1)) return false;
      for (let at = start; at < end; at++) taken.add(at);
      return true;
    });
}
