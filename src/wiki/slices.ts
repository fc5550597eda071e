import { isWikiError } from "../errors.ts";
import { itemsOf } from "../mirror/list.ts";
import type { Link } from "../mirror/model.ts";
import type { GraphPart, SeedFilter } from "../sources/source.ts";
import type { WikiLink } from "./links.ts";
import { search } from "./search.ts";
import type { Page, Wiki } from "./wiki.ts";

/** A part of the graph. Every link has both its ends among the pages. */
export interface Slice {
  pages: Page[];
  links: WikiLink[];
  isTruncated: boolean;
}

/** It asks for one page more than is wanted, which shows whether any were left out. */
export async function seedSlice(wiki: Wiki, filter: SeedFilter, limit: number): Promise<Slice> {
  const { reader, mirror } = wiki;
  const { q, type, since, folderId } = filter;
  const folder =
    folderId === undefined ? undefined : (await wiki.workspace.folders()).find(({ id }) => id === folderId);
  // Were Tiro to ignore a folder that it does not know, the whole graph would come back as that folder's.
  if (folderId !== undefined && !folder) {
    await reader.meetGate();
    return { pages: [], links: [], isTruncated: false };
  }
  if (reader.remote) return cut(wiki, await reader.remote.seed(filter, limit + 1), limit);

  const passing = mirror.pages.list({ type, since, under: folder?.path }, "MOST_PROMINENT");
  if (q === undefined) return fromMirror(wiki, itemsOf(passing, limit + 1), limit);
  const hits = (await search(wiki, q, Infinity, type)).map(({ page }) => page.guid);
  const allowed = since === undefined && !folder ? undefined : new Set(itemsOf(passing));
  return fromMirror(
    wiki,
    hits.filter((guid) => allowed?.has(guid) ?? true),
    limit,
  );
}

export async function walkSlice(focus: Page, route: "around" | "expand", hops: number, limit: number): Promise<Slice> {
  const { wiki, guid } = focus;
  const { reader, mirror } = wiki;
  const isLocal = route === "around" && reader.hasAllParts && reader.knownRow(guid);
  if (reader.remote && !isLocal) {
    // It asks for all that Tiro will give and cuts here, since Tiro may not cut the farthest pages first.
    const graph = await reader.remote.walk(guid, route, hops);
    if (!graph.pages.includes(guid)) await focus.summary();
    return cut(wiki, { ...graph, pages: nearestFirst(guid, graph) }, limit);
  }
  await focus.summary();
  const reached = mirror.recall(`walk ${route} ${hops} ${limit} ${guid}`, () => {
    const found = new Set([guid]);
    for (let [hop, frontier] = [0, [guid]]; hop < hops && found.size <= limit; hop++) {
      const steps = mirror.links.stepsFrom(frontier, route === "expand");
      frontier = steps.flatMap(({ to }) => (found.size > limit || found.has(to) || !found.add(to) ? [] : to));
    }
    return [...found];
  });
  return fromMirror(wiki, reached, limit);
}

export async function linksSlice(wiki: Wiki, guids: string[], limit: number): Promise<Slice> {
  const { reader } = wiki;
  const distinct = [...new Set(guids)];
  if (!reader.remote || reader.hasAllParts)
    return fromMirror(
      wiki,
      distinct.filter((guid) => reader.knownRow(guid)),
      limit,
    );

  const graph = await reader.remote.among(distinct);
  // The route may leave out a page that has no link in the set, so only a 404 shows that one is gone.
  const found = await Promise.all(
    distinct.map(async (guid) => {
      try {
        if (!graph.pages.includes(guid)) await wiki.page(guid).row();
        return [guid];
      } catch (error) {
        if (isWikiError(error, "NOT_FOUND")) return [];
        throw error;
      }
    }),
  );
  return cut(wiki, { pages: found.flat(), links: graph.links, isCapped: false }, limit);
}

function fromMirror(wiki: Wiki, pages: string[], limit: number): Slice {
  const kept = pages.slice(0, limit);
  const links = wiki.mirror.recall(`among ${JSON.stringify(kept)}`, () => wiki.mirror.links.among(kept));
  return cut(wiki, { pages, links, isCapped: false }, limit);
}

function nearestFirst(focus: string, { pages, links }: GraphPart): string[] {
  const neighbours = new Map([focus, ...pages].map((guid) => [guid, [] as string[]]));
  for (const { source, target } of links) {
    neighbours.get(source)?.push(target);
    neighbours.get(target)?.push(source);
  }
  // A Set's iterator reaches what is added on the way, which makes it the queue as well.
  const reached = new Set([focus]);
  for (const guid of reached) {
    for (const next of neighbours.get(guid) ?? []) if (neighbours.has(next)) reached.add(next);
  }
  return [...new Set([...reached, ...neighbours.keys()])];
}

function cut(wiki: Wiki, { pages, links, isCapped }: GraphPart, limit: number): Slice {
  const kept = new Set(pages.slice(0, limit));
  const isInner = ({ source, target }: Link): boolean => kept.has(source) && kept.has(target);
  return {
    pages: Array.from(kept, (guid) => wiki.page(guid)),
    links: [...new Map(links.filter(isInner).map((link) => [link.guid, { wiki, link }])).values()],
    isTruncated: pages.length > limit || isCapped,
  };
}
