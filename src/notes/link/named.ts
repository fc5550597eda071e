// What the pages are called, as plain text is searched for them.
import { fold } from "../../primitives/text.ts";
import { personKey } from "../annotate/names.ts";
import { isLocal } from "./identities.ts";
import type { Page } from "./model.ts";
import type { Named } from "./name-finder.ts";
import { isPerson } from "./people.ts";
import { formsOf } from "./topic-pages.ts";

const LOCAL = "local ";

/** A name such as "Mark" stands for no one page. It is found under an id of its own, and each note says who that is. */
export function namedAmong(pages: Page[]): Named[] {
  const local = new Map<string, Set<string>>();
  const named = pages.flatMap((page): Named | [] => {
    const { guid, note, identity, isTopic, isOnAgendas } = page;
    const spellings = isOnAgendas ? formsOf(page) : identity ? [page.name, ...page.spellings] : [page.name];
    const isShort = (spelling: string): boolean =>
      !!identity &&
      !(note && spelling === page.name) &&
      (identity.shortForms.has(spelling) || isLocal(spelling, identity));
    for (const short of spellings.filter(isShort))
      local.set(personKey(short), (local.get(personKey(short)) ?? new Set<string>()).add(short));
    const [name, ...aliases] = new Set([
      ...spellings.filter((spelling) => !isShort(spelling)),
      ...(note?.aliases ?? []),
    ]);
    return name === undefined ? [] : { id: guid, name, aliases, isPerson: isPerson(page), isTopic };
  });
  const locals = Array.from(local, ([key, [name = "", ...aliases]]) => ({
    id: LOCAL + key,
    name,
    aliases,
    isPerson: true,
    isTopic: false,
  }));
  return [...named, ...locals];
}

/** The `personKey` that a local name's id stands for. Undefined for a page's guid. */
export function localKeyOf(id: string): string | undefined {
  return id.startsWith(LOCAL) ? id.slice(LOCAL.length) : undefined;
}

/** Those that its file gives, and then its other spellings. */
export function aliasesOf({ name, note, spellings }: Page): string[] {
  const stated = note?.aliases ?? [];
  const known = new Set([name, ...stated].map(personKey));
  const others = spellings.filter((spelling) => !known.has(personKey(spelling)));
  return [...stated, ...new Map(others.map((spelling) => [fold(spelling), spelling])).values()];
}
