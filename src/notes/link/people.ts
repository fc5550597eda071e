// Which page a speaker's label means.
import type { LinkFact } from "./facts.ts";
import { labelKey } from "./label-key.ts";
import type { Page } from "./model.ts";

export function isPersonFact({ form }: Pick<LinkFact, "form">): boolean {
  return form === "participant" || form === "speaker" || form === "label";
}

export function isPerson(page: Page | undefined): boolean {
  return page?.kind?.entitySubtype === "PERSON";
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
