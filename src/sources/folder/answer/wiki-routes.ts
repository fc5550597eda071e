import { percentDecoded } from "../../../primitives/text.ts";
import type { List } from "../../tiro/rest/wire.ts";
import { leadsOut } from "../link/links.ts";
import type { Page, Wiki } from "../link/model.ts";
import { CONCEPT } from "../parse/kinds.ts";
import { inFolder, mostProminentFirst, walk } from "./graph.ts";
import { cursorAt, type Filters, type ListParameters, PARAMETERS, read } from "./parameters.ts";
import { Refusal } from "./refusal.ts";
import { search } from "./search.ts";
import { toEdge, toGraph, toMention, toRow } from "./shapes.ts";

const MENTIONS_IN_PAGE = 20;

/** The body for `route`, which is what follows `/wiki/`. */
export function answerWiki(wiki: Wiki, route: string, query: URLSearchParams): object {
  switch (route) {
    case "pages":
      return listPages(wiki, read(PARAMETERS.pages, query));
    case "graph/seed": {
      const { folderId, limit, q, ...filters } = read(PARAMETERS.seed, query);
      const ranked = q ? search(wiki, q).map(({ page }) => page) : mostProminentFirst(wiki.pages);
      const pages = ranked.filter((page) => passes(page, filters));
      return toGraph((folderId === undefined ? pages : inFolder(wiki, folderId, pages)).slice(0, limit));
    }
    case "graph/expand": {
      const { pageGuid, depth, limit } = read(PARAMETERS.expand, query);
      return toGraph(walk(findPage(wiki, pageGuid), depth, limit, leadsOut));
    }
    case "graph/around": {
      const { pageGuid, radius, limit } = read(PARAMETERS.around, query);
      return toGraph(walk(findPage(wiki, pageGuid), radius, limit, () => true));
    }
    case "graph/links":
      return toGraph(read(PARAMETERS.links, query).pageGuids.flatMap((guid) => wiki.pagesByGuid.get(guid) ?? []));
    default:
      return answerPage(wiki, route, query);
  }
}

function answerPage(wiki: Wiki, route: string, query: URLSearchParams): object {
  const [, guid, mentions] = /^pages\/([^/]+)(\/mentions)?$/.exec(route) ?? [];
  if (guid === undefined) throw new Refusal(404, "No such route");
  const page = findPage(wiki, percentDecoded(guid));
  if (mentions) return toList(page.mentions, read(PARAMETERS.mentions, query), (mention) => toMention(page, mention));
  return {
    ...toRow(page),
    aliases: [...(page.note?.aliases ?? [])],
    links: page.links.map(toEdge),
    mentions: page.mentions.slice(0, MENTIONS_IN_PAGE).map((mention) => toMention(page, mention)),
  };
}

function listPages(wiki: Wiki, { q, limit, cursor, type, since }: Filters & ListParameters): List<object> {
  if (q) {
    const hits = search(wiki, q).filter(({ page }) => passes(page, { type, since }));
    return { content: hits.slice(0, limit).map(({ page, score }) => ({ ...toRow(page), score })), nextCursor: null };
  }
  const isFiltered = type !== undefined || since !== undefined;
  const pages = isFiltered ? wiki.pages.filter((page) => passes(page, { type, since })) : wiki.pages;
  return toList(pages, { limit, cursor }, toRow);
}

function passes({ kind = CONCEPT, updatedAt }: Page, { type = kind.pageType, since = updatedAt }: Filters): boolean {
  return kind.pageType === type && updatedAt >= since;
}

function findPage(wiki: Wiki, guid: string): Page {
  const page = wiki.pagesByGuid.get(guid);
  if (!page) throw new Refusal(404, "Wiki page not found");
  return page;
}

function toList<Item>(items: Item[], { limit, cursor }: ListParameters, shape: (item: Item) => object): List<object> {
  const end = cursor + limit;
  return { content: items.slice(cursor, end).map(shape), nextCursor: end < items.length ? cursorAt(end) : null };
}
