import { isWikiError } from "../errors.ts";
import { itemsOf } from "../mirror/list.ts";
import type { Link } from "../mirror/model.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import type { GraphPart, SeedFilter } from "../sources/source.ts";
import type { WikiLink } from "./links.ts";
import { search } from "./search.ts";
import { inTurn } from "./turns.ts";
import type { Page, Wiki } from "./wiki.ts";

type Route = "around" | "expand";

/** A part of the graph. Every link has both its ends among the pages. */
export interface Slice {
  pages: Page[];
  /** Found when first read, since they may be a hundred times as many as the pages. */
  readonly links: WikiLink[];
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
  if (q === undefined) return inTurn(wiki, () => fromMirror(wiki, itemsOf(passing, limit + 1), limit));
  const found = await inTurn(wiki, () => search(wiki, q, Infinity, type));
  return inTurn(wiki, () => {
    const allowed = since === undefined && !folder ? undefined : new Set(itemsOf(passing));
    const hits = found.map(({ page }) => page.guid).filter((guid) => allowed?.has(guid) ?? true);
    return fromMirror(wiki, hits, limit);
  });
}

export function walkSlice(focus: Page, route: Route, hops: number, limit: number): Maybe<Slice> {
  const { wiki, guid } = focus;
  const { reader } = wiki;
  const isLocal = route === "around" && reader.hasAllParts && reader.knownRow(guid);
  if (!reader.remote || isLocal) {
    return after(focus.summary(), () => inTurn(wiki, () => walkMirror(focus, route, hops, limit)));
  }
  // It asks for all that Tiro will give and cuts here, since Tiro may not cut the farthest pages first.
  return after(reader.remote.walk(guid, route, hops), async (graph) => {
    if (!graph.pages.includes(guid)) await focus.summary();
    return inTurn(wiki, () => cut(wiki, { ...graph, pages: nearestFirst(guid, graph) }, limit));
  });
}

function walkMirror({ wiki, guid }: Page, route: Route, hops: number, limit: number): Slice {
  const { mirror } = wiki;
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
    return inTurn(wiki, () =>
      fromMirror(
        wiki,
        distinct.filter((guid) => reader.knownRow(guid)),
        limit,
      ),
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
  const links = (): Link[] => wiki.mirror.recall(`among ${JSON.stringify(kept)}`, () => wiki.mirror.links.among(kept));
  return sliceOf(wiki, kept, links, pages.length > limit);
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
  return sliceOf(wiki, pages.slice(0, limit), () => links, pages.length > limit || isCapped);
}

function sliceOf(wiki: Wiki, pages: string[], findLinks: () => Link[], isTruncated: boolean): Slice {
  const kept = new Set(pages);
  const isInner = ({ source, target }: Link): boolean => kept.has(source) && kept.has(target);
  let links: WikiLink[] | undefined;
  return {
    pages: Array.from(kept, (guid) => wiki.page(guid)),
    get links(): WikiLink[] {
      links ??= [
        ...new Map(
          findLinks()
            .filter(isInner)
            .map((link) => [link.guid, { wiki, link }]),
        ).values(),
      ];
      return links;
    },
    isTruncated,
  };
}
