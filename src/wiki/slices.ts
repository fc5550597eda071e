import { isWikiError } from "../errors.ts";
import type { Answer } from "../sources/tiro/rest/client.ts";
import { type PageFilter, REPLY_LIMIT } from "../sources/tiro/rest/routes.ts";
import type { Edge, Graph } from "../sources/tiro/rest/wire.ts";
import type { Link } from "./links.ts";
import type { Page } from "./page.ts";
import type { Wiki } from "./wiki.ts";

/** A part of the graph. Every link has both its ends among the pages. */
export interface Slice {
  pages: Page[];
  links: Link[];
  isTruncated: boolean;
}

export async function seedSlice(wiki: Wiki, filter: PageFilter, limit: number, folderId?: number): Promise<Slice> {
  // Were Tiro to ignore a folder that it does not know, the whole graph would come back as that folder's.
  if (folderId !== undefined && !(await wiki.workspace.folders()).some(({ id }) => id === folderId)) {
    await wiki.ensureOpen();
    return { pages: [], links: [], isTruncated: false };
  }
  // One more than is wanted shows whether any were left out.
  const graph = await wiki.recall(wiki.routes.seed(filter, Math.min(limit + 1, REPLY_LIMIT), folderId));
  return cut(wiki, pagesOf(wiki, graph), graph.data, limit);
}

/** Asks for all that Tiro will give and cuts here, since Tiro may not cut the farthest pages first. */
export async function walkSlice(focus: Page, route: "around" | "expand", hops: number, limit: number): Promise<Slice> {
  const { wiki } = focus;
  const call = wiki.routes[route](focus.guid, hops);
  const graph = await Promise.resolve(wiki.recall(call)).catch((error) => focus.explain(error, call.route));
  const pages = pagesOf(wiki, graph);
  if (route === "around") focus.takeEdges(graph);
  if (!pages.includes(focus)) await focus.node();
  return cut(wiki, nearestFirst(focus, pages, graph.data.edges), graph.data, limit);
}

export async function linksSlice(wiki: Wiki, guids: string[], limit: number): Promise<Slice> {
  const distinct = [...new Set(guids)];
  const graph = await wiki.recall(wiki.routes.links(distinct));
  pagesOf(wiki, graph);
  // The route may leave out a page that has no link in the set, so only a 404 shows that one is gone.
  const found = await Promise.all(
    distinct.map(async (guid) => {
      const page = wiki.page(guid);
      try {
        if (!page.record.node) await page.row();
        return [page];
      } catch (error) {
        if (isWikiError(error, "NOT_FOUND")) return [];
        throw error;
      }
    }),
  );
  return cut(wiki, found.flat(), { nodes: [], edges: graph.data.edges }, limit);
}

function pagesOf(wiki: Wiki, graph: Answer<Graph>): Page[] {
  return [...new Set(graph.data.nodes.map((node) => wiki.pageOfNode(node, graph)))];
}

function nearestFirst(focus: Page, pages: Page[], edges: Edge[]): Page[] {
  const neighbours = new Map(pages.map((page) => [page.guid, [] as string[]])).set(focus.guid, []);
  for (const { sourcePageGuid, targetPageGuid } of edges) {
    neighbours.get(sourcePageGuid)?.push(targetPageGuid);
    neighbours.get(targetPageGuid)?.push(sourcePageGuid);
  }
  // A Set's iterator reaches what is added on the way, which makes it the queue as well.
  const reached = new Set([focus.guid]);
  for (const guid of reached) {
    for (const next of neighbours.get(guid) ?? []) if (neighbours.has(next)) reached.add(next);
  }
  return Array.from(new Set([...reached, ...neighbours.keys()]), (guid) => focus.wiki.page(guid));
}

function cut(wiki: Wiki, pages: Page[], { nodes, edges }: Graph, limit: number): Slice {
  const kept = pages.slice(0, limit);
  const guids = new Set(kept.map((page) => page.guid));
  const inner = edges.filter((edge) => guids.has(edge.sourcePageGuid) && guids.has(edge.targetPageGuid));
  return {
    pages: kept,
    links: [...new Map(inner.map((edge) => [edge.guid, { wiki, edge }])).values()],
    isTruncated: pages.length > limit || nodes.length >= REPLY_LIMIT,
  };
}
