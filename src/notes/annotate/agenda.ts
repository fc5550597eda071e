// What one meeting tells of the folder's topics. `link/topics.ts` weighs this across all meetings.

import { append } from "../../primitives/lists.ts";
import type { Block } from "../document.ts";
import type { Outcome } from "./outcomes.ts";
import { HAS_CJK, IDENTIFIER, isSmallWord, onlyOrganises, runsIn, singular, topicKey, WORD } from "./phrases.ts";
import type { Segment } from "./segments.ts";
import type { Spoken } from "./speakers.ts";
import { isDateLabel } from "./text-dates.ts";

export interface Agenda {
  entries: Entry[];
  /** Those in its prose, such as "RFC 9110". */
  identifiers: string[];
  /** The words that its prose uses most, each once, with a space between each two. */
  commonWords: string;
}

/** A heading, or an item of the agenda. */
export interface Entry {
  phrases: Phrase[];
  /** A name, and another that the entry gives for it: its initials, or its identifier. */
  pair?: [name: string, other: string];
  /** Those who spoke under it, and how many characters each. */
  speakers?: [name: string, length: number][];
}

export interface Phrase {
  text: string;
  /** The entry is about nothing else. */
  isAlone?: true;
  /** The length of the passages of this meeting that use it, which a template repeats. Absent where none does. */
  use?: number;
  /** 1 where prose mostly writes it as a name, with a capital within a sentence, and -1 where in lower case. */
  asName?: number;
}

export interface Said {
  segment: Segment;
  spoken: Spoken | undefined;
  outcome: Outcome | undefined;
}

const LONGEST_ENTRY = 160;
const MOST_WORDS = 4;
/** These bound the time and the room that one meeting takes. */
const MOST_ENTRIES = 200;
const MOST_UNSPACED = 1000;
const COMMON_WORDS = { least: 48, most: 400 };
const AGENDA = /agenda|안건|議題|アジェンダ/i;
const ADDRESS = /(?<!\S)\S*?:\/\/\S*/g;
const INITIALS = /((?:\p{Lu}[\p{L}-]+ ){2,5})\((\p{Lu}{2,6})s?\)/u;

/** `text` is all that one meeting holds, less its title. */
export function agendaOf(text: readonly Said[]): Agenda {
  const parents = new Set(text.map(({ segment }) => segment.parent));
  const underAgenda = new Set<Block | undefined>();
  /** The entries that each heading or list item is, or lies under. */
  const within = new Map<Block | undefined, Map<string, number>[]>();
  const entries: [Entry, Map<string, number>][] = [];
  const prose: string[] = [];

  for (const said of text) {
    const { segment, spoken } = said;
    const { block, parent } = segment;
    const isOfAgenda = underAgenda.has(parent);
    if (isOfAgenda || (block.text.length < 40 && AGENDA.test(block.text))) underAgenda.add(block);
    const above = within.get(parent) ?? [];
    const isEntry = entries.length < MOST_ENTRIES && mayBeEntry(said, parents.has(block), isOfAgenda);
    const talk = isEntry ? new Map<string, number>() : undefined;
    if (parents.has(block)) within.set(block, talk ? [...above, talk] : above);
    if (talk) entries.push([entryOf(segment.text), talk]);
    else if (block.level === 0 && !segment.property) prose.push(segment.text.slice(spoken?.labelLength));
    const name = spoken?.speaker.name;
    if (name) for (const lengths of above) lengths.set(name, (lengths.get(name) ?? 0) + segment.text.length);
  }

  const commonWords = noteUses(
    entries.flatMap(([{ phrases }]) => phrases),
    prose,
  );
  const kept = entries.map(([{ phrases, pair }, talk]) => ({
    phrases: phrases.filter(({ isAlone, use }) => isAlone || use !== undefined),
    pair,
    speakers: talk.size > 0 ? [...talk].sort((a, b) => b[1] - a[1]).slice(0, 8) : undefined,
  }));
  const identifiers = [...new Set(prose.flatMap((line) => line.match(IDENTIFIER) ?? []))].slice(0, MOST_ENTRIES);
  return { entries: kept.filter(({ phrases, pair }) => phrases.length > 0 || pair), identifiers, commonWords };
}

function mayBeEntry({ segment, spoken, outcome }: Said, hasChildren: boolean, isOfAgenda: boolean): boolean {
  const { block, text, property, at } = segment;
  if (at > 0 || property || outcome || spoken?.speaker.isPerson || text.length > LONGEST_ENTRY) return false;
  if (block.level > 0) return true;
  if (block.role !== "item" || /[.!。]$/.test(text)) return false;
  return block.listDepth === 1
    ? hasChildren || isOfAgenda
    : block.listDepth === 2 && isOfAgenda && (hasChildren || block.list === "numbers");
}

function entryOf(line: string): Entry {
  if (onlyOrganises(line) || isDateLabel(line)) return { phrases: [] };
  const runs = runsIn(line);
  const identifiers = line.match(IDENTIFIER) ?? [];
  const phrases = new Map<string, Phrase>(identifiers.map((text) => [topicKey(text), { text, isAlone: true }]));
  for (const run of runs) {
    for (let length = Math.min(MOST_WORDS, run.length); length > 0; length--) {
      for (let start = 0; start + length <= run.length; start++) {
        const words = run.slice(start, start + length);
        const text = words.join(" ");
        const isAlone = length === run.length && (length > 1 || runs.length === 1);
        const isFragment = text.length === 1 || words[0] === "of" || words.at(-1) === "of";
        if (isFragment || onlyOrganises(text) || phrases.has(topicKey(text))) continue;
        phrases.set(topicKey(text), { text, isAlone: isAlone || undefined });
      }
    }
  }
  return { phrases: [...phrases.values()], pair: pairIn(line, runs, identifiers) };
}

function pairIn(line: string, runs: string[][], identifiers: string[]): Entry["pair"] {
  const [, name = "", initials] = INITIALS.exec(line) ?? [];
  const words = name
    .trim()
    .split(" ")
    .slice(-(initials?.length ?? 0));
  if (initials && words.map(([first]) => first).join("") === initials) return [words.join(" "), initials];
  const [[identifier, rival], [run, other]] = [identifiers, runs];
  return identifier && !rival && run && !other ? [identifier, run.join(" ")] : undefined;
}

/** Fills in how the prose uses each phrase, in one pass over its words. Gives the most common of those. */
function noteUses(phrases: Phrase[], prose: string[]): string {
  const byFirstWord = new Map<string, { phrase: Phrase; key: string }[]>();
  // Korean and Japanese words run on into particles and into each other, so these are looked for anywhere.
  const unspaced = phrases
    .filter(({ text }) => HAS_CJK.test(text))
    .slice(0, MOST_UNSPACED)
    .map((phrase) => ({ phrase, letters: phrase.text.replaceAll(" ", "") }));
  for (const phrase of phrases) {
    const [first = ""] = phrase.text.toLowerCase().match(WORD) ?? [];
    const key = topicKey(phrase.text);
    for (const start of new Set([singular(first), key])) append(byFirstWord, start, { phrase, key });
  }
  const counts = new Map<string, number>();
  for (const line of prose) {
    const use = (phrase: Phrase): void => {
      phrase.use = (phrase.use ?? 0) + line.length;
    };
    const joined = unspaced.length > 0 ? line.replaceAll(" ", "") : "";
    for (const { phrase, letters } of unspaced) if (joined.includes(letters)) use(phrase);
    const words = (line.includes("://") ? line.replace(ADDRESS, "") : line).match(WORD);
    for (const [index, written] of (words ?? []).entries()) {
      const word = singular(written.toLowerCase());
      counts.set(word, (counts.get(word) ?? 0) + 1);
      for (const { phrase, key } of byFirstWord.get(word) ?? []) {
        if (!startsAt(words ?? [], index, key)) continue;
        use(phrase);
        phrase.asName = (phrase.asName ?? 0) + caseOf(written, line);
      }
    }
  }
  for (const phrase of phrases) phrase.asName &&= Math.sign(phrase.asName);
  const common = [...counts].filter(([word]) => word.length > 1 && !isSmallWord(word)).sort((a, b) => b[1] - a[1]);
  return common
    .filter(([, count], place) => place < (count > 1 ? COMMON_WORDS.most : COMMON_WORDS.least))
    .map(([word]) => word)
    .join(" ");
}

function startsAt(words: string[], index: number, key: string): boolean {
  let joined = "";
  for (let at = index; at < words.length && joined.length < key.length; at++) joined += words[at];
  return topicKey(joined) === key;
}

/** 1 for a name, -1 for lower case, and 0 for a capital that may only start a sentence. */
function caseOf(word: string, line: string): number {
  if (/^.+[\p{Lu}\d]/u.test(word)) return 1;
  if (!/^\p{Lu}/u.test(word)) return -1;
  const at = line.lastIndexOf(word, 2000);
  return Number(/\p{Ll},? $/u.test(line.slice(Math.max(0, at - 3), Math.max(0, at))));
}
