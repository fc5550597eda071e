// Tiro's wiki routes, written from the contract alone.
import type { TestMention, TestPage, TestWiki } from "./wiki.ts";

export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export type Sees = (mention: Pick<TestMention, "noteId">) => boolean;

/** The body for `route`, which is what follows `/wiki/`. */
export function answerWiki(wiki: TestWiki, sees: Sees | undefined, route: string, query: URLSearchParams): unknown {
  const visible = (page: TestPage) => (sees ? page.mentions.filter(sees) : page.mentions);

  function bounded(name: string, fallback: number, max: number) {
    const value = query.has(name) ? Number(query.get(name)) : fallback;
    if (!Number.isInteger(value) || value < 1 || value > max) throw new Refusal(400, `Bad ${name}`);
    return value;
  }

  function lookUp(guid: string | null) {
    const page = wiki.pages.get(guid ?? "");
    if (!page) throw new Refusal(404, "No such wiki page");
    return page;
  }

  const toNode = (page: TestPage) => ({
    guid: page.guid,
    canonicalName: page.name,
    pageType: page.pageType,
    entitySubtype: page.subtype,
    extractionStatus: "EXTRACTED",
    mentionCountVisible: visible(page).length,
  });

  const toRow = (page: TestPage) => ({
    ...toNode(page),
    wikiId: 7,
    aliasCount: page.aliases.length,
    linkCountIn: page.links.filter(({ targetPageGuid }) => targetPageGuid === page.guid).length,
    linkCountOut: page.links.filter(({ sourcePageGuid }) => sourcePageGuid === page.guid).length,
    createdAt: "2025-01-01T00:00:00Z",
    updatedAt: page.updatedAt,
    description: page.description,
  });

  /** Its cursors hold `+` and `=`, so that one which is not sent back unchanged is refused. */
  function toList<Item>(items: Item[], shape: (item: Item) => unknown) {
    const from = Number(/^\+(\d+)=$/.exec(query.get("cursor") ?? "+0=")?.[1]);
    if (Number.isNaN(from)) throw new Refusal(400, "Bad cursor");
    const to = from + bounded("limit", 50, 200);
    return { content: items.slice(from, to).map(shape), nextCursor: to < items.length ? `+${to}=` : null };
  }

  /** As the contract allows, it keeps edges whose other end is not among the nodes. */
  function toGraph(all: TestPage[]) {
    const pages = all.slice(0, bounded("limit", 200, 200));
    return { nodes: pages.map(toNode), edges: [...new Set(pages.flatMap((page) => page.links))] };
  }

  function matching() {
    const [type, q, since] = [query.get("type"), query.get("q")?.toLowerCase(), query.get("since")];
    const from = since ? Date.parse(since) : undefined;
    const pages = [...wiki.pages.values()].filter(
      (page) =>
        (!type || page.pageType === type) &&
        (!q || page.name.toLowerCase().includes(q)) &&
        (from === undefined || Date.parse(page.updatedAt) >= from),
    );
    return q ? pages.sort((a, b) => a.name.length - b.name.length) : pages;
  }

  function walk(hops: number, isOutwardOnly: boolean) {
    let reached = [lookUp(query.get("pageGuid"))];
    for (let hop = 0; hop < hops; hop++) {
      const edges = reached.flatMap((page) =>
        page.links.filter((edge) => !isOutwardOnly || !edge.isDirectional || edge.sourcePageGuid === page.guid),
      );
      const ends = edges.flatMap((edge) => [wiki.page(edge.sourcePageGuid), wiki.page(edge.targetPageGuid)]);
      reached = [...new Set([...reached, ...ends])];
    }
    return toGraph(reached);
  }

  if (route === "pages") return { ...toList(matching(), toRow), ...(query.has("q") && { nextCursor: null }) };
  if (route === "graph/around") return walk(bounded("radius", 1, 3), false);
  if (route === "graph/expand") return walk(bounded("depth", 1, 3), true);
  if (route === "graph/seed") {
    const folder = query.get("folderId");
    return toGraph(
      matching().filter((page) => !folder || visible(page).some(({ noteId }) => wiki.folderOf(noteId) === folder)),
    );
  }
  if (route === "graph/links") {
    // As the contract allows, it leaves out a page that has no link in the set.
    const guids = new Set(query.get("pageGuids")?.split(","));
    if (guids.size < 1 || guids.size > 200) throw new Refusal(400, "Bad pageGuids");
    const links = [...guids].flatMap((guid) => wiki.pages.get(guid)?.links ?? []);
    const edges = [...new Set(links)].filter(
      (edge) => guids.has(edge.sourcePageGuid) && guids.has(edge.targetPageGuid),
    );
    const ends = new Set(edges.flatMap((edge) => [edge.sourcePageGuid, edge.targetPageGuid]));
    return { nodes: [...ends].map((guid) => toNode(wiki.page(guid))), edges };
  }
  const [kind, guid, part, ...rest] = route.split("/");
  if (kind !== "pages" || rest.length > 0 || (part && part !== "mentions")) throw new Refusal(404, "No such route");
  const page = lookUp(decodeURIComponent(guid));
  if (part) return toList(visible(page), (mention) => mention);
  return {
    ...toRow(page),
    aliases: page.aliases,
    links: page.links,
    mentions: visible(page).slice(0, wiki.mentionsInPage),
  };
}
