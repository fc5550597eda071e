import type { Reach } from "../mirror/links.ts";
import { type Entry, itemsOf, type Key } from "../mirror/list.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { Folder, FolderFilter, Link } from "../mirror/model.ts";
import type { PageFilter } from "../mirror/pages.ts";
import type { Subset } from "../sources/need.ts";
import type { GraphPart, OwnAnswers, SeedFilter } from "../sources/source.ts";
import { rankNames } from "./rank-names.ts";

/** For a source with no ranking or order of its own. Its mirror is always whole. */
export class MirrorAnswers implements OwnAnswers {
  readonly #mirror: Mirror;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  search(keyword: string, limit: number, type?: string): { guid: string; relevance: number }[] {
    const mirror = this.#mirror;
    const ranked = mirror.recall(`search ${JSON.stringify([keyword, type])}`, () => rankNames(mirror, keyword, type));
    return ranked.slice(0, limit).map(([guid, relevance]) => ({ guid, relevance }));
  }

  seed({ q, type, since, folder }: SeedFilter, limit: number): GraphPart {
    const passing = this.#mirror.pages.list({ type, since, under: folder?.path }, "MOST_PROMINENT");
    if (q === undefined) return partOf(this.#mirror, itemsOf(passing, limit));
    const allowed = since === undefined && !folder ? undefined : new Set(itemsOf(passing));
    const hits = this.search(q, Infinity, type).filter(({ guid }) => allowed?.has(guid) ?? true);
    return partOf(
      this.#mirror,
      hits.slice(0, limit).map(({ guid }) => guid),
    );
  }

  notesIn({ path }: Folder): FolderFilter {
    return { under: path };
  }

  expand(page: string, depth: number, limit: number): GraphPart {
    return partOf(this.#mirror, walk(this.#mirror, page, depth, limit, { isOutwardOnly: true }));
  }

  pages(filter: PageFilter, cursor: Key | undefined, limit: number): Entry<string>[] {
    return this.#mirror.pages.list(filter).read(cursor, limit);
  }
}

/** These pages, and the mirror's links among them. */
export function partOf(mirror: Mirror, pages: string[], { links: only, isCapped = false }: Subset = {}): GraphPart {
  const links = (): Link[] =>
    mirror.recall(`among ${JSON.stringify([pages, only])}`, () => mirror.links.among(pages, only));
  return { pages, links, isCapped };
}

/** Up to `limit` pages within so many links of `start`: the nearest first, and of those the most mentioned. */
export function walk(mirror: Mirror, start: string, hops: number, limit: number, reach: Reach): string[] {
  return mirror.recall(`walk ${JSON.stringify([start, hops, limit, reach])}`, () => {
    const found = new Set([start]);
    for (let [hop, frontier] = [0, [start]]; hop < hops && found.size < limit; hop++) {
      frontier = [...new Set(mirror.links.stepsFrom(frontier, reach).map(({ to }) => to))].filter(
        (guid) => !found.has(guid),
      );
      for (const guid of frontier.slice(0, limit - found.size)) found.add(guid);
    }
    return [...found];
  });
}
