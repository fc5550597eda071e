import type { LinkLineFragment, PageDotFragment } from "../operations/generated/graphql.ts";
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

/** A topic that nobody wrote, and that a folder's meetings keep returning to. */
export const isInferred = (page: PageDotFragment): boolean => page.extractionStatus === "INFERRED";

/** Front matter may state a link of the same type, so the type alone does not tell. */
export function isInferredLink({ type }: LinkLineFragment, ends: PageDotFragment[]): boolean {
  return (type === "discussed_with" || type === "spoke_on") && ends.some(isInferred);
}

export function distinct(pages: PageDotFragment[]): PageDotFragment[] {
  return [...new Map(pages.map((page) => [page.guid, page])).values()];
}
