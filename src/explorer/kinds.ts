import type { PageDotFragment } from "../operations/generated/graphql.ts";
import { inWords } from "./words.ts";

/** How many `--kind-N` colours the styles define. */
const COLOURS = 8;

/** The vocabulary is open, so any other kind takes the next colour when it is first seen. */
const seen = ["Person", "Concept", "Organization", "Project", "Entity"];

/** The most exact type that a page has. */
export function kindOf(page: PageDotFragment): string {
  return inWords(page.entitySubtype ?? page.pageType);
}

/** The name of the kind's custom property, without its dashes. */
export function colourOf(kind: string): string {
  if (!seen.includes(kind)) seen.push(kind);
  return `kind-${seen.indexOf(kind) % COLOURS}`;
}

export const isPerson = (page: PageDotFragment): boolean => kindOf(page) === "Person";

export function distinct(pages: PageDotFragment[]): PageDotFragment[] {
  return [...new Map(pages.map((page) => [page.guid, page])).values()];
}
