// The people of a folder: who they are, how their names are spelled, and which page a speaker's label means.
import { isFullName, personKey } from "../annotate/names.ts";
import type { LinkFact, NoteFacts } from "./facts.ts";
import { labelKey } from "./label-key.ts";
import type { Page } from "./model.ts";

/** How the notes spell the name of someone who attended or spoke. */
export interface Spellings {
  /** The one that a page gets, if nobody has written it. */
  name: string;
  all: string[];
  /** Whether the name is too short to mean this person in a note that does not list them. */
  isLocal: boolean;
}

export function isPersonFact({ form }: Pick<LinkFact, "form">): boolean {
  return form === "participant" || form === "speaker";
}

export function isPerson(page: Page | undefined): boolean {
  return page?.kind?.entitySubtype === "PERSON";
}

/** By `personKey`. The first spelling in a property wins, and otherwise the one in the most notes. */
export function spellingsIn(notes: NoteFacts[]): Map<string, Spellings> {
  const uses = new Map<string, number>();
  for (const { references } of notes) {
    for (const { target, isFromText } of references.filter(isPersonFact)) {
      uses.set(target, isFromText ? (uses.get(target) ?? 0) + 1 : Infinity);
    }
  }
  const people = new Map<string, Spellings>();
  for (const [name, count] of uses) {
    const key = personKey(name);
    const spellings = people.get(key) ?? { name, all: [], isLocal: true };
    if (count > (uses.get(spellings.name) ?? 0)) spellings.name = name;
    spellings.all.push(name);
    spellings.isLocal &&= count < Infinity && !name.includes(" ") && !isFullName(name);
    people.set(key, spellings);
  }
  return people;
}

/** The person that each `labelKey` means. Names outrank aliases, and one that several people have means none of them. */
export function peopleByLabel(pages: Iterable<Page>): Map<number, Page | undefined> {
  const [names, aliases] = [new Map<number, Page | undefined>(), new Map<number, Page | undefined>()];
  const claim = (claims: typeof names, label: string, page: Page): void => {
    const key = labelKey(label);
    claims.set(key, claims.has(key) && claims.get(key) !== page ? undefined : page);
  };
  for (const page of pages) {
    if (!isPerson(page)) continue;
    claim(names, page.name, page);
    for (const alias of page.note?.aliases ?? []) claim(aliases, alias, page);
  }
  return new Map([...aliases, ...names]);
}
