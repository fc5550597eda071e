// Who is who. Spellings are joined only on evidence, since a false merge is worse than two pages for one person.

import { append, countOnce, mostFirst } from "../../primitives/lists.ts";
import { isFullName, isName, personKey } from "../annotate/names.ts";
import { seriesOf } from "../series.ts";
import type { LinkFact, NoteFacts } from "./facts.ts";
import { type Evidence, showsPerson } from "./label-evidence.ts";
import { isPersonFact } from "./people.ts";

/** Someone who attended or spoke. */
export interface Identity {
  /** The fullest spelling, which their page gets if nobody has written it. */
  name: string;
  /** How many notes have each spelling. One in a property counts as all. */
  spellings: Map<string, number>;
  /** Such as "Ann", where that means them within a series. */
  shortForms: Set<string>;
  /** The meetings that they attended. */
  meetings: Set<string>;
  /** What showed that their spellings are one person's. */
  rules: Set<string>;
}

interface Sighting extends LinkFact {
  key: string;
  path: string;
  series: string;
  /** The meeting at which it counts as one attendee. Minutes may call a speaker by several names, so a label does not. */
  attended: string | undefined;
}

/** Whom a short form fits. Undefined where it fits several. */
interface Fit {
  identity: Identity | undefined;
  paths: Set<string>;
  years: Set<number | undefined>;
}

const INITIALS = /^\p{Lu}[\p{Lu}\d]{1,4}$/u;
const MIDDLE_INITIAL = /(?<=\S) \p{L}\.?(?= \S\S)/u;
/** Past this many people for one label, it tells nothing. */
const MOST_FOR_LABEL = 8;
/** In a series of more notes, a name that only one of them has is a guest's, and "Ann" is likely to be someone else. */
const LONG_SERIES = 20;

export class Identities {
  readonly #byKey = new Map<string, Identity>();
  /** By a handle or initials that a list pairs with a name. Undefined where they are several people's. */
  readonly #byLabel = new Map<string, Identity | undefined>();
  /** By a series and a short form, with the notes of that series that have their full name. */
  readonly #inSeries = new Map<string, Fit>();
  readonly #seriesLengths = new Map<string, number>();
  readonly #years: Map<string, number | undefined>;

  constructor(notes: NoteFacts[]) {
    this.#years = new Map(notes.map(({ path, year }) => [path, year]));
    const all = notes.flatMap(sightingsIn);
    for (const series of new Map(all.map(({ path, series }) => [path, series])).values())
      countOnce(this.#seriesLengths, series);
    const sure = all.filter(({ form }) => form !== "label");
    for (const sighting of sure) this.#see(sighting);
    if (notes.some(({ isWhole }) => isWhole)) {
      this.#joinByLabels(sure);
      this.#joinByMiddleInitials();
      this.#joinShortForms(sure);
      this.#addSpeakers(all, notes);
    }
    for (const identity of new Set(this.#byKey.values())) identity.name = fullest(identity.spellings);
  }

  /** Whom a name or a label means in the note at `path`. */
  find(name: string, path: string): Identity | undefined {
    const key = personKey(name);
    const inSeries = this.#inSeries.size > 0 && isShort(key) ? this.#fitting(key, path) : undefined;
    return inSeries ?? this.#byKey.get(key) ?? this.#byLabel.get(INITIALS.test(name) ? name : key);
  }

  #see({ key, target, isFromText, attended }: Sighting): void {
    const identity = this.#byKey.get(key) ?? {
      name: target,
      spellings: new Map(),
      shortForms: new Set(),
      meetings: new Set(),
      rules: new Set(),
    };
    this.#byKey.set(key, identity);
    if (isFromText) countOnce(identity.spellings, target);
    else identity.spellings.set(target, Number.MAX_SAFE_INTEGER);
    if (attended) identity.meetings.add(attended);
  }

  /** Two people who were at one meeting are never one. */
  #join(rule: string, a: Identity | undefined, b: Identity | undefined): void {
    if (!a || !b || a === b || metIn(a.meetings, b.meetings)) return;
    for (const [spelling, count] of b.spellings) {
      a.spellings.set(spelling, count);
      this.#byKey.set(personKey(spelling), a);
    }
    for (const meeting of b.meetings) a.meetings.add(meeting);
    a.rules = new Set([...a.rules, ...b.rules, rule]);
  }

  #joinByLabels(sightings: Sighting[]): void {
    const holders = new Map<string, Set<string>>();
    for (const { key, labels = [] } of sightings) {
      for (const label of labels.map((text) => (INITIALS.test(text) ? text : personKey(text))))
        if (label !== key) holders.set(label, (holders.get(label) ?? new Set<string>()).add(key));
    }
    const holdersOf = (keys: Set<string>): Set<Identity | undefined> =>
      new Set([...keys].map((key) => this.#byKey.get(key)));
    for (const [label, keys] of holders) {
      if (keys.size > MOST_FOR_LABEL) continue;
      // A handle may be copied onto the wrong line, and initials are shared, so the names must be alike as well.
      const needed = INITIALS.test(label) ? 2 : 1;
      for (const a of keys)
        for (const b of keys)
          if (sharedWords(a, b) >= needed) this.#join("one handle", this.#byKey.get(a), this.#byKey.get(b));
      const [holder, rival] = holdersOf(keys);
      if (!rival) this.#join("a handle that a list pairs with the name", holder, this.#byKey.get(label));
    }
    for (const [label, keys] of holders) {
      const [holder, rival] = holdersOf(keys);
      this.#byLabel.set(label, rival ? undefined : holder);
    }
  }

  #joinByMiddleInitials(): void {
    const longer = new Map<string, string[]>();
    for (const key of this.#byKey.keys())
      if (MIDDLE_INITIAL.test(key)) append(longer, key.replace(MIDDLE_INITIAL, ""), key);
    for (const [short, keys] of longer) {
      // "Ann B Lee" and "Ann C Lee" are two, and "Ann Lee" may be either.
      if (new Set(keys.map((key) => key.replaceAll(".", ""))).size > 1) continue;
      for (const key of [short, ...keys])
        this.#join("a middle initial", this.#byKey.get(keys[0] ?? ""), this.#byKey.get(key));
    }
  }

  /** Years later, "Ann" may well be someone new. */
  #fitting(short: string, path: string): Identity | undefined {
    const series = seriesOf(path);
    const { identity, paths, years } = this.#inSeries.get(`${series}/${bare(short)}`) ?? {};
    const isGuest = paths?.size === 1 && !paths.has(path) && (this.#seriesLengths.get(series) ?? 0) > LONG_SERIES;
    if (isGuest) return undefined;
    const year = this.#years.get(path);
    return year === undefined || [undefined, year - 1, year, year + 1].some((near) => years?.has(near))
      ? identity
      : undefined;
  }

  #joinShortForms(sightings: Sighting[]): void {
    const shortForms = new Map<string, string[]>();
    for (const { key, target, series, path } of sightings) {
      const identity = this.#byKey.get(key);
      if (!shortForms.has(target)) shortForms.set(target, shortFormsOf(target));
      for (const short of shortForms.get(target) ?? []) {
        const fit = this.#inSeries.get(`${series}/${short}`) ?? { identity, paths: new Set(), years: new Set() };
        if (fit.identity !== identity) fit.identity = undefined;
        fit.paths.add(path);
        fit.years.add(this.#years.get(path));
        this.#inSeries.set(`${series}/${short}`, fit);
      }
    }
    const shorts = sightings.filter(({ key }) => isShort(key));
    for (const { series, key } of this.#ofOthers(shorts)) this.#inSeries.delete(`${series}/${bare(key)}`);
    for (const { key, target, path, attended } of shorts) {
      const identity = this.#fitting(key, path);
      identity?.shortForms.add(target);
      identity?.rules.add("the one full name that fits in its series");
      if (attended) identity?.meetings.add(attended);
    }
  }

  /** The short forms that are someone else's: joined already, or at one meeting with another form of the name that fits. */
  #ofOthers(shorts: Sighting[]): Sighting[] {
    const others: Sighting[] = [];
    const firstSeen = new Map<string, Sighting>();
    for (const short of shorts) {
      const { key, path, attended } = short;
      if (this.#byKey.get(key)?.rules.size) others.push(short);
      const identity = this.#fitting(key, path);
      if (!identity || !attended) continue;
      const place = `${attended} ${identity.name}`;
      const first = firstSeen.get(place) ?? short;
      firstSeen.set(place, first);
      if (identity.meetings.has(attended) || bare(first.key) !== bare(key)) others.push(first, short);
    }
    return others;
  }

  /** Labels that are on no list, and that several notes show to be people. What a page or a link is called is not. */
  #addSpeakers(sightings: Sighting[], notes: NoteFacts[]): void {
    const unknown = new Map<string, Sighting[]>();
    for (const one of sightings) if (one.evidence && !this.find(one.target, one.path)) append(unknown, one.key, one);
    const speakers = [...unknown].filter(([, found]) =>
      showsPerson(
        found[0]?.target ?? "",
        found.map(({ evidence }) => evidence as Evidence),
      ),
    );
    if (speakers.length === 0) return;
    const taken = new Set(notes.flatMap(namesOfThings));
    for (const [key, found] of speakers) {
      if (taken.has(key)) continue;
      for (const sighting of found) this.#see(sighting);
      this.#byKey.get(key)?.rules.add("speaks in several notes");
    }
  }
}

/** Whether a name is too short to mean this person in a note that does not list them. */
export function isLocal(spelling: string, { spellings }: Identity): boolean {
  const isStated = spellings.get(spelling) === Number.MAX_SAFE_INTEGER;
  return !isStated && !spelling.includes(" ") && !isFullName(spelling);
}

export function metIn(a: Set<string>, b: Set<string>): boolean {
  const [fewer, more] = a.size < b.size ? [a, b] : [b, a];
  return [...fewer].some((meeting) => more.has(meeting));
}

function sightingsIn({ references, path, isTranscript }: NoteFacts): Sighting[] {
  const people = references.filter(isPersonFact);
  const series = people.length > 0 ? seriesOf(path) : "";
  // A transcript with no list names each voice in one way.
  const counted = isTranscript && !people.some(({ form }) => form === "participant") ? "speaker" : "participant";
  return people.map((fact) => {
    const attended = fact.form === counted ? `${path} ${fact.meeting}` : undefined;
    return { ...fact, key: personKey(fact.target), path, series, attended };
  });
}

function namesOfThings({ isEvent, name, aliases, references }: NoteFacts): string[] {
  const targets = references
    .filter(({ form }) => form === "wikilink" || form === "organization")
    .map(({ target }) => target);
  return [...(isEvent ? [] : [name, ...aliases]), ...targets].map(personKey);
}

/** "ann" or "ann l.", and any Korean or Japanese name. */
function isShort(key: string): boolean {
  return /^\S+(?: \S\.?)?$/.test(key);
}

function bare(key: string): string {
  return key.replace(/\.$/, "");
}

/** "ann" and "ann l" for Ann Lee; "서윤" for 한서윤; "佐藤" for 佐藤 花子. */
export function shortFormsOf(name: string): string[] {
  if (/^\p{sc=Hangul}{3}$/u.test(name)) return [name.slice(1)];
  const words = name.split(" ").map(personKey);
  const [first = "", last = ""] = [words[0], words.at(-1)];
  return words.length > 1 && bare(last).length > 1 && isFullName(name) ? [first, `${first} ${last.charAt(0)}`] : [];
}

function sharedWords(a: string, b: string): number {
  const words = new Set(b.split(" "));
  return a.split(" ").filter((word) => word.length > 2 && words.has(word)).length;
}

/** Of those with the most words, the one that a property has, or else the most notes. */
function fullest(spellings: Map<string, number>): string {
  const size = (name: string): number =>
    isFullName(name) ? Math.min(3, name.split(" ").length) : Number(isName(name)) / 2;
  const keys = new Set(Array.from(spellings.keys(), personKey));
  return mostFirst(spellings).sort((a, b) => (keys.size > 1 ? size(b) - size(a) : 0))[0] ?? "";
}
