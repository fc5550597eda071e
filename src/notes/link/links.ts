import type { Link, Page } from "./model.ts";

/** The links that a page's note states: in a property, which gives them a type, or in its text. */
export interface StatedLinks {
  source: Page;
  typed: [type: string, target: Page][];
  untyped: Page[];
}

const UNDIRECTED = ["related", "met_with", "discussed_with"];
/** Past this, being in one room says little about any two people. */
const LARGEST_MEETING = 12;

/** Gives the pages their links, each once. */
export function connect(stated: StatedLinks[], meetings: Set<Page>[]): void {
  const made = new Map<Page, Map<string, Set<Page>>>();

  function addOnce(source: Page, target: Page, type: string, isDirectional: boolean): void {
    const byType = made.get(source) ?? new Map<string, Set<Page>>();
    const targets = byType.get(type) ?? new Set<Page>();
    if (targets.has(target)) return;
    made.set(source, byType.set(type, targets.add(target)));
    add({ source, target, type, isDirectional });
  }

  // The ends go in a fixed order, so that the link and its guid are the same whichever page states it.
  function addUndirected(a: Page, b: Page, type: string): void {
    if (a.guid < b.guid) addOnce(a, b, type, false);
    else addOnce(b, a, type, false);
  }

  for (const { source, typed } of stated) {
    for (const [type, target] of typed) {
      if (UNDIRECTED.includes(type)) addUndirected(source, target, type);
      else addOnce(source, target, type, true);
    }
  }
  for (const { source, untyped } of stated) {
    const targets = new Set(untyped);
    for (const link of source.links) if (leadsOut(link, source)) targets.delete(otherEnd(link, source));
    for (const target of targets) add({ source, target, type: "links_to", isDirectional: true });
  }
  for (const people of meetings) {
    if (people.size > LARGEST_MEETING) continue;
    for (const a of people) for (const b of people) if (a.guid < b.guid) addUndirected(a, b, "met_with");
  }
}

function leadsOut(link: Link, from: Page): boolean {
  return link.source === from || !link.isDirectional;
}

function otherEnd(link: Link, page: Page): Page {
  return link.source === page ? link.target : link.source;
}

function add(link: Link): void {
  link.source.links.push(link);
  link.target.links.push(link);
}
