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

/** The agenda of a meeting, and the path of its note. */
export interface Held extends Agenda {
  key: string;
  path: string;
}

interface Tally {
  key: string;
  spellings: Map<string, number>;
  aliases: Set<string>;
  pairedWith: Map<string, number>;
  /** By each meeting that has it on the agenda, how. */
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
        meetings.set(meeting, known ? { ...known, isAlone: known.isAlone ?? phrase.isAlone } : phrase);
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
  readonly #size: number;
  /** By key. `texts` are the common words of each of its files, with a space on both sides of every word. */
  readonly #meetings = new Map<string, { weight: number; texts: string[] }>();
  /** By word, how many files use it and what their meetings weigh. */
  readonly #uses = new Map<string, { files: number; weight: number }>();
  #total = 0;

  constructor(held: Held[]) {
    this.#size = held.length;
    for (const [key, agendas] of groupBy(held, ({ key }) => key)) {
      const lists = agendas.map(({ commonWords }) => commonWords.split(" "));
      // A meeting with several files weighs as much as the last of them.
      const own = lists.at(-1)?.length ?? 0;
      this.#meetings.set(key, { weight: own, texts: agendas.map(({ commonWords }) => ` ${commonWords} `) });
      for (const word of lists.flat()) {
        const { files = 0, weight = 0 } = this.#uses.get(word) ?? {};
        this.#uses.set(word, { files: files + 1, weight: weight + own });
        this.#total++;
      }
    }
  }

  /** In a large archive, a word on so many agendas is the name of the whole undertaking. */
  isMostOf(meetings: number): boolean {
    return meetings > Math.max(MANY_MEETINGS, this.#size / 3);
  }

  /**
   * The share of the other meetings that use a word. It is 0 where too few do to tell. Those that are `about` it are
   * subtracted from the totals, since going through all the others for each phrase would take quadratic time.
   */
  spreadOf(word: string, about: Map<string, Phrase>): number {
    let { files = 0, weight = 0 } = this.#uses.get(word) ?? {};
    let total = this.#total;
    for (const meeting of about.keys()) {
      const { weight: own = 0, texts = [] } = this.#meetings.get(meeting) ?? {};
      const using = texts.filter((text) => text.includes(` ${word} `)).length;
      files -= using;
      weight -= using * own;
      total -= own;
    }
    return files > FEWEST_MEETINGS ? weight / total : 0;
  }
}
