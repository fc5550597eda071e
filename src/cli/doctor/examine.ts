import { countEnds, type Link, linkEnds, type Row } from "../../mirror/model.ts";
import { keyRoutes, REPLY_LIMIT, type WorkspaceRoutes, workspaceRoutes } from "../../sources/tiro/rest/routes.ts";
import type { Transport } from "../../sources/tiro/rest/transport.ts";
import * as wire from "../../sources/tiro/rest/wire.ts";
import type { Findings } from "./dependents.ts";
import { examineNotes } from "./examine-notes.ts";
import { attempt } from "./finding.ts";
import { examineFolderFilter } from "./folder-filter.ts";

const DAY_MS = 86_400_000;
/** Stands in where no page is known, which is enough to meet a gate. */
const UNKNOWN_PAGE = "unknown";

/** Tiro's names for the fields of a row that the mirror relies on. */
const RELIED_ON: Record<string, keyof Row> = {
  updatedAt: "updatedAt",
  linkCountIn: "incomingLinkCount",
  linkCountOut: "outgoingLinkCount",
  mentionCountVisible: "mentionCount",
};

/** Tries each route with one key. A route is missing from the result where an earlier one left nothing to try it with. */
export async function examine(source: Transport): Promise<Findings> {
  const workspaces = await attempt(source, keyRoutes.workspaces());
  if (!workspaces.data) {
    const isElsewhere = workspaces.status !== 429 && workspaces.verdict !== "refused";
    const hint = "Check TIRO_API_URL: it is Tiro's address, without /v1/external";
    return {
      workspaces: isElsewhere ? { ...workspaces, note: `${workspaces.note?.replace(/\.$/, "")}. ${hint}` } : workspaces,
    };
  }
  const home = await attempt(source, keyRoutes.home());
  const findings: Findings = {
    workspaces,
    "workspaces/me":
      home.status === 404 ? { verdict: "fine", note: "HTTP 404, so the first workspace is the default" } : home,
  };

  const listed = workspaces.data.workspaces;
  const preferred = [...listed.filter(({ guid }) => guid === home.data?.guid), ...listed];
  const chosen = preferred.find(({ isWikiEnabled }) => isWikiEnabled) ?? preferred[0];
  if (!chosen) return { ...findings, workspaces: { verdict: "refused", note: "the key reaches no workspace" } };
  return { ...findings, ...(await examineWorkspace(source, workspaceRoutes(chosen.guid))) };
}

async function examineWorkspace(source: Transport, routes: WorkspaceRoutes): Promise<Findings> {
  const folders = await attempt(source, routes.folders());
  const pages = await attempt(source, routes.pages({}), ({ content }) => {
    const absent = Object.entries(RELIED_ON).flatMap(([name, field]) =>
      content.some((row) => row[field] == null) ? name : [],
    );
    return absent.length > 0 && `content[] lacks ${absent.join(", ")}, which the mirror relies on`;
  });
  const changed =
    pages.verdict === "fine" &&
    (await attempt(
      source,
      routes.pages({ since: Date.now() + 2 * DAY_MS }),
      ({ content }) => content.length > 0 && "since is ignored",
    ));
  const seed = await attempt(source, routes.seed({}, REPLY_LIMIT));

  // A page with a few links and a mention shows the most, and fits in one reply.
  const isTelling = (row: Row): boolean => (linkEnds(row) ?? 0) > 0 && (linkEnds(row) ?? 0) < REPLY_LIMIT / 2;
  const worth = (row: Row): number =>
    4 * Number(isTelling(row)) + [row.outgoingLinkCount, row.mentionCount, row.aliasCount].filter(Boolean).length;
  // Without the list, a summary will do. Its missing counts then read as unknown.
  const rows = pages.data?.content ?? (seed.data?.pages as Row[] | undefined) ?? [];
  const [page] = rows.toSorted((a, b) => worth(b) - worth(a));

  return {
    folders,
    pages: changed || pages,
    "graph/seed": seed,
    "graph/seed?folderId": await examineFolderFilter(
      source,
      folders.data ?? [],
      (id) => routes.seed({}, 1, id),
      (graph) => graph.pages,
    ),
    ...((page || pages.verdict === "gated") && (await examinePage(source, routes, page))),
    ...(await examineNotes(source, routes, rows, folders.data ?? [])),
  };
}

async function examinePage(source: Transport, routes: WorkspaceRoutes, row: Row | undefined): Promise<Findings> {
  const guid = row?.guid ?? UNKNOWN_PAGE;
  const lacksLinks = (edges: Link[], count = 0): string | false => {
    const found = countEnds(edges, guid);
    return found < count && `it holds ${found} of the ${count} links that the page's row counts`;
  };

  const whole = { ...routes.page(guid), reply: wire.page };
  const page = await attempt(source, whole, (data) => lacksLinks(data.links, linkEnds(data.row)));
  const mentions = await attempt(source, routes.mentions(guid), ({ content, nextCursor }) => {
    return (
      !!row?.mentionCount && content.length === 0 && !nextCursor && "it is empty for a page whose row counts mentions"
    );
  });
  const expand = await attempt(source, routes.expand(guid, 1), ({ links: edges }) => {
    return !!row?.outgoingLinkCount && edges.length === 0 && "it has no edge for a page with outgoing links";
  });
  const around = await attempt(
    source,
    routes.around(guid, 1),
    ({ pages: nodes, links: edges }) => nodes.length < REPLY_LIMIT && lacksLinks(edges, linkEnds(row)),
  );

  const link = [...(page.data?.links ?? []), ...(around.data?.links ?? [])][0];
  const links = await attempt(source, routes.links(link ? [link.source, link.target] : [guid]), ({ links: edges }) => {
    return !!link && !edges.some((edge) => edge.guid === link.guid) && "it lacks the link between two linked pages";
  });
  return {
    "pages/{guid}": page,
    "pages/{guid}/mentions": mentions,
    "graph/expand": expand,
    "graph/around": around,
    "graph/links": links,
  };
}
