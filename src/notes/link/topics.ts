// What a folder's meetings keep returning to. It goes by the agendas' own statistics, and needs no model.
//
// 1. Count in how many meetings each phrase is on the agenda, and in how many the prose of that meeting uses it too.
// 2. Join a name with its initials, and an identifier with the name that it keeps being paired with.
// 3. Keep what recurs and is used. Drop a template's headings, words that are everywhere, and mere parts of a longer name.

import { countOnce, groupBy, mostFirst } from "../../primitives/lists.ts";
import { compareText } from "../../primitives/text.ts";
import type { Agenda, Phrase } from "../annotate/agenda.ts";
import { HAS_CJK, isIdentifier, singular, topicKey } from "../annotate/phrases.ts";

export interface Topic {
  key: string;
  /** Every spelling that the notes have, its name first. */
  names: string[];
}

/** The agenda of a meeting, and the path of one of its notes. */
export interface Held extends Agenda {
  key: string;
  path: string;
}

interface Tally {
  key: string;
  spellings: Map<string, number>;
  aliases: Set<string>;
  pairedWith: Map<string, number>;
  /** By each meeting that has it on the agenda, how. A later entry fills in what the first leaves out. */
  meetings: Map<string, Phrase>;
  /** For an identifier, the meetings whose prose has it. */
  citing: Set<string>;
}

const FEWEST_MEETINGS = 3;
const MANY_MEETINGS = 30;
/** Fewer sentences than this may be alike by chance. */
const FEWEST_TO_JUDGE = 8;
/** The share of the meetings that have it on the agenda in which prose must use it too. */
const USED = 0.2;
/**
 * The share of the meetings that do not have it on the agenda which may use a word all the same. A name may be used more
 * widely than a plain word that makes a whole heading, and that more widely than one that is only part of its headings.
 */
const SPREAD = { name: 0.5, heading: 0.25, part: 0.08 };
/** A phrase is only a part of a longer one if that accounts for this share of its meetings. */
const PART = 0.7;

/** One agenda for each meeting, however many files it left. Who said how much comes from the file with the most speech. */
export function mergeByMeeting(ofFiles: Held[]): Held[] {
  const speechIn = ({ entries }: Held): number =>
    entries.flatMap(({ speakers = [] }) => speakers).reduce((sum, [, length]) => sum + length, 0);
  return [...groupBy(ofFiles, ({ key }) => key).values()].flatMap((parts) => {
    const [fullest, ...others] = parts.sort((a, b) => speechIn(b) - speechIn(a));
    if (!fullest || others.length === 0) return parts;
    const unspoken = others.flatMap(({ entries }) => entries).map(({ phrases, pair }) => ({ phrases, pair }));
    return {
      ...fullest,
      entries: [...fullest.entries, ...unspoken],
      identifiers: [...new Set(parts.flatMap(({ identifiers }) => identifiers))],
      commonWords: [...new Set(parts.flatMap(({ commonWords }) => commonWords.split(" ")))].join(" "),
    };
  });
}

/** In the order of their keys. */
export function findTopics(held: Held[]): Topic[] {
  const archive = new Archive(held);
  const recurring = [...talliesOf(held)].filter(
    ({ meetings, citing }) => meetings.size + citing.size >= FEWEST_MEETINGS,
  );
  const longest = new Map<string, number>();
  for (const { spellings, meetings } of recurring) {
    for (const part of partsOf(mostFirst(spellings)[0] ?? ""))
      longest.set(part, Math.max(longest.get(part) ?? 0, meetings.size));
  }
  return recurring
    .filter((tally) => isTopic(tally, archive))
    .filter(({ key, meetings, citing }) => citing.size > 0 || (longest.get(key) ?? 0) < PART * meetings.size)
    .map(
      ({ key, spellings, aliases }): Topic => ({
        key,
        names: [...mostFirst([...spellings].sort(([a], [b]) => compareText(a, b))), ...[...aliases].sort()],
      }),
    )
    .sort((a, b) => compareText(a.key, b.key));
}

/** The keys of the phrases within a longer one. */
function partsOf(name: string): string[] {
  const words = name.split(/[ -]/);
  const runs = words.flatMap((_, start) => words.slice(start).map((_, index) => words.slice(start, start + index + 1)));
  return runs.filter(({ length }) => length < words.length).map((run) => topicKey(run.join(" ")));
}

function talliesOf(held: Held[]): Set<Tally> {
  const tallies = new Map<string, Tally>();
  const keys = new Map<string, string>();
  function tallyOf(text: string): Tally {
    const key = keys.get(text) ?? topicKey(text);
    const tally = tallies.get(key) ?? {
      key,
      spellings: new Map(),
      aliases: new Set(),
      pairedWith: new Map(),
      meetings: new Map(),
      citing: new Set(),
    };
    keys.set(text, key);
    tallies.set(key, tally);
    return tally;
  }

  for (const { key: meeting, entries, identifiers } of held) {
    for (const { phrases, pair } of entries) {
      for (const phrase of phrases) {
        const { spellings, meetings } = tallyOf(phrase.text);
        countOnce(spellings, phrase.text);
        const known = meetings.get(meeting);
        meetings.set(meeting, known ? { ...phrase, ...known } : phrase);
      }
      if (pair) countOnce(tallyOf(pair[0]).pairedWith, pair[1]);
    }
    for (const text of identifiers) {
      countOnce(tallyOf(text).spellings, text);
      tallyOf(text).citing.add(meeting);
    }
  }

  const absorbed = new Set<Tally>();
  for (const tally of tallies.values()) {
    const [[name = ""], [other]] = [tally.spellings.keys(), mostFirst(tally.pairedWith)];
    if (other === undefined) continue;
    const [alias, count] = [tallyOf(other), tally.pairedWith.get(other) ?? 0];
    const isSettled = !isIdentifier(name) || (count >= 2 && 2 * count > alias.meetings.size);
    if (!isSettled || absorbed.has(alias) || absorbed.has(tally) || alias === tally) continue;
    absorbed.add(alias);
    tally.aliases.add(other);
    for (const [meeting, phrase] of alias.meetings)
      if (!tally.meetings.get(meeting)?.use) tally.meetings.set(meeting, phrase);
  }
  return new Set([...tallies.values()].filter((tally) => !absorbed.has(tally)));
}

function isTopic({ spellings, meetings, citing }: Tally, archive: Archive): boolean {
  if (citing.size > 0) return new Set([...citing, ...meetings.keys()]).size >= FEWEST_MEETINGS;
  const phrases = [...meetings.values()];
  const uses = phrases.flatMap(({ use }) => use ?? []);
  if (uses.length < Math.max(1, USED * meetings.size)) return false;
  // A template brings its sentences with it, and they are the same each time.
  if (uses.length >= FEWEST_TO_JUDGE && 4 * new Set(uses).size < uses.length) return false;

  const [name = ""] = mostFirst(spellings);
  const alone = phrases.filter(({ isAlone }) => isAlone).length;
  const isHeading = alone >= FEWEST_MEETINGS && 2 * alone >= meetings.size;
  const isName =
    phrases.reduce((sum, { asName = 0 }) => sum + asName, 0) > 0 || (HAS_CJK.test(name) && name.length > 3);
  const words = name.toLowerCase().split(/[ -]/).map(singular);
  const spread = Math.min(...words.map((word) => archive.spreadOf(word, meetings)));
  if (words.length > 1) return isHeading || spread <= SPREAD.name;
  if (/^[a-z]{4,}ed$/i.test(name)) return false;
  if (!isHeading && archive.isMostOf(meetings.size)) return false;
  if (isName || isHeading) return spread <= (isName ? SPREAD.name : SPREAD.heading);
  return spread <= SPREAD.part && alone > 0 && uses.length >= Math.max(FEWEST_MEETINGS, meetings.size / 2);
}

/** All the meetings, against which one phrase is judged. Each weighs as many words as it has, so a bare agenda little. */
class Archive {
  /** By key. `text` is its common words, with a space on both sides of each. */
  readonly #meetings = new Map<string, { weight: number; text: string }>();
  /** By word, how many meetings use it and what they weigh. */
  readonly #uses = new Map<string, { count: number; weight: number }>();
  #total = 0;

  constructor(held: Held[]) {
    for (const { key, commonWords } of held) {
      const words = commonWords.split(" ");
      this.#meetings.set(key, { weight: words.length, text: ` ${commonWords} ` });
      this.#total += words.length;
      for (const word of words) {
        const { count = 0, weight = 0 } = this.#uses.get(word) ?? {};
        this.#uses.set(word, { count: count + 1, weight: weight + words.length });
      }
    }
  }

  /** In a large archive, a word on so many agendas is the name of the whole undertaking. */
  isMostOf(meetings: number): boolean {
    return meetings > Math.max(MANY_MEETINGS, this.#meetings.size / 3);
  }

  /**
   * The share of the other meetings that use a word. It is 0 where too few do to tell. Those that are `about` it are
   * subtracted from the totals, since going through all the others for each phrase would take quadratic time.
   */
  spreadOf(word: string, about: Map<string, Phrase>): number {
    let { count = 0, weight = 0 } = this.#uses.get(word) ?? {};
    let total = this.#total;
    for (const meeting of about.keys()) {
      const { weight: own = 0, text = "" } = this.#meetings.get(meeting) ?? {};
      total -= own;
      if (!text.includes(` ${word} `)) continue;
      count--;
      weight -= own;
    }
    return count > FEWEST_MEETINGS ? weight / total : 0;
  }
}
