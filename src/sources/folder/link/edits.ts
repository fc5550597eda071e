import type { Link, Mention, Page } from "./model.ts";

/** Whether anything about a page, its links or its mentions differs from one build to the next. */
export function hasChanged(before: Page, after: Page): boolean {
  return !(
    before.note?.digest === after.note?.digest &&
    before.name === after.name &&
    before.kind === after.kind &&
    isSameList(before.mentions, after.mentions, isSameMention) &&
    hasSameLinks(before.links, after.links)
  );
}

function hasSameLinks(before: Link[], after: Link[]): boolean {
  // An edit that only moves a paragraph reorders the links; most lists are equal without sorting.
  return isSameList(before, after, isSameLink) || isSameList(keysOf(before), keysOf(after), Object.is);
}

function keysOf(links: Link[]): string[] {
  return links.map(({ type, source, target }) => `${type} ${source.guid} ${target.guid}`).sort();
}

function isSameLink(a: Link, b: Link): boolean {
  return a.type === b.type && a.source.guid === b.source.guid && a.target.guid === b.target.guid;
}

function isSameMention(a: Mention, b: Mention): boolean {
  return a.text === b.text && a.kind === b.kind && a.note.path === b.note.path && a.note.date === b.note.date;
}

function isSameList<Item>(these: Item[], those: Item[], isSame: (a: Item, b: Item) => boolean): boolean {
  return these.length === those.length && these.every((item, index) => isSame(item, those[index] as Item));
}
