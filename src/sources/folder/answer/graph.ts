import { otherEnd } from "../link/links.ts";
import type { Link, Page, Wiki } from "../link/model.ts";

/** `start`, then the pages within `hops` of it along the links that `follows` allows, nearest first. */
export function walk(start: Page, hops: number, limit: number, follows: (link: Link, from: Page) => boolean): Page[] {
  const distances = new Map([[start, 0]]);
  // A Map's iterator reaches entries that are added on the way, which makes it the queue as well.
  for (const [page, distance] of distances) {
    if (distance === hops) break;
    for (const link of page.links) {
      if (distances.size === limit) return [...distances.keys()];
      const other = otherEnd(link, page);
      if (!distances.has(other) && follows(link, page)) distances.set(other, distance + 1);
    }
  }
  return [...distances.keys()];
}

export function mostProminentFirst(pages: Page[]): Page[] {
  return pages.toSorted((a, b) => b.links.length + b.mentions.length - (a.links.length + a.mentions.length));
}

/** Those of `pages` that lie under the folder or that a note under it mentions; none for an unknown folder. */
export function inFolder(wiki: Wiki, folderId: string, pages: Page[]): Page[] {
  const folder = wiki.folders.find(({ id }) => String(id) === folderId);
  if (!folder) return [];
  const prefix = `${folder.path}/`;
  return pages.filter(
    (page) => page.note?.path.startsWith(prefix) || page.mentions.some(({ note }) => note.path.startsWith(prefix)),
  );
}
