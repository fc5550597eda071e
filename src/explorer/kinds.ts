import type { PageDotFragment } from "../operations/generated/graphql.ts";
import { el } from "./dom.ts";
import { inWords } from "./words.ts";

/** How many `--kind-N` colours explorer.css defines. */
const COLOURS = 8;

/** The vocabulary is open, so any other kind takes the next colour when it is first seen. */
const seen = ["Person", "Concept", "Organization", "Project", "Entity"];

/** The most exact type that a page has. */
export function kindOf(page: PageDotFragment): string {
  return inWords(page.entitySubtype ?? page.pageType);
}

/** The name of the kind's CSS class, and of its custom property. */
export function colourOf(kind: string): string {
  if (!seen.includes(kind)) seen.push(kind);
  return `kind-${seen.indexOf(kind) % COLOURS}`;
}

export function swatch(kind: string): HTMLElement {
  return el("span", { className: `swatch ${colourOf(kind)}`, title: kind, ariaHidden: "true" });
}
