import type { PageDotFragment } from "../../operations/generated/graphql.ts";
import { type Child, el } from "../dom.ts";
import type { Overview, Spotlight } from "../graph/scene.ts";
import { kindOf, swatch } from "../kinds.ts";
import { linkTo } from "../place.ts";

/** What a panel is given for one visit to one place. */
export interface View {
  /** The workspace's guid. */
  workspace: string;
  /** The workspace's name. */
  name: string;
  overview: Overview;
  /** Aborts when the reader goes elsewhere. */
  signal: AbortSignal;
  /** Draws the overview, with some pages brought forward. */
  draw(spotlight?: Spotlight): void;
}

export function heading(text: string): HTMLElement {
  return el("h1", { tabIndex: -1 }, text);
}

export function backToOverview({ workspace }: View): HTMLElement {
  return linkTo({ workspace }, "back", "Overview");
}

/** A link to a page, with a word about it at the end of the line and perhaps its description below. */
export function pageRow(
  { workspace }: View,
  page: PageDotFragment & { description?: string | null },
  aside: Child = kindOf(page),
): HTMLElement {
  return el(
    "li",
    { className: "row" },
    swatch(kindOf(page)),
    linkTo({ workspace, page: page.guid }, "name", page.name),
    el("span", { className: "aside" }, aside),
    page.description && el("p", { className: "summary" }, page.description),
  );
}
