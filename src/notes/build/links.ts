import type { Link, Page } from "./model.ts";

/** A link that a page's note states: in a property, which gives it a type, or in its text. */
export interface StatedLink {
  source: Page;
  target: Page;
  type: string | undefined;
}

/** Past this, being in one room says little about any two people. */
const LARGEST_MEETING = 12;

/** Gives the pages their links, each once, and returns how many there are. */
export function connect(stated: StatedLink[], meetings: Set<Page>[]): number {
  const made = new Set<string>();
  const joinedByType = new Set<string>();

  function add(from: Page, to: Page, type: string, isDirectional: boolean): void {
    const key = `${type} ${from.guid} ${to.guid}`;
    if (made.has(key)) return;
    made.add(key);
    const link: Link = { source: from, target: to, type, isDirectional };
    from.links.push(link);
    to.links.push(link);
  }

  // The ends go in a fixed order, so that the link and its guid are the same whichever page states it.
  function addUndirected(a: Page, b: Page, type: string): void {
    if (a.guid < b.guid) add(a, b, type, false);
    else add(b, a, type, false);
  }

  for (const { source, target, type } of stated) {
    if (type === undefined) continue;
    joinedByType.add(source.guid + target.guid);
    if (type === "related" || type === "met_with") {
      joinedByType.add(target.guid + source.guid);
      addUndirected(source, target, type);
    } else {
      add(source, target, type, true);
    }
  }
  for (const { source, target, type } of stated) {
    if (type === undefined && !joinedByType.has(source.guid + target.guid)) add(source, target, "links_to", true);
  }
  for (const people of meetings) {
    if (people.size > LARGEST_MEETING) continue;
    for (const a of people) for (const b of people) if (a.guid < b.guid) addUndirected(a, b, "met_with");
  }
  return made.size;
}
