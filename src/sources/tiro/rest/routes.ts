// Every route, path and parameter name that the gateway sends. A wrong inference is corrected here alone.
import type { ZodType } from "zod";
import { checkGuid } from "../../../primitives/bad-input.ts";
import { formatTime } from "../../../primitives/time.ts";
import * as wire from "./wire.ts";

/** The most items that Tiro returns in one reply. Calls are scarcer than bytes, so lists always ask for this many. */
export const REPLY_LIMIT = 200;

export type RouteName =
  | "workspaces"
  | "workspaces/me"
  | "folders"
  | "notes"
  | `notes/{guid}/${"paragraphs" | "summaries" | "summaries/{id}"}`
  | "pages"
  | "pages/{guid}"
  | "pages/{guid}/mentions"
  | `graph/${"seed" | "expand" | "around" | "links"}`;

/** One request, and the shape that its reply must have. */
export interface Call<Data> {
  route: RouteName;
  workspaceGuid?: string;
  path: string;
  query: URLSearchParams;
  reply: ZodType<Data>;
}

export interface RowFilter {
  type?: string;
  /** Epoch milliseconds. */
  since?: number;
  q?: string;
}

type Query = Record<string, string | number | undefined>;

function call<Data>(route: RouteName, path: string, reply: ZodType<Data>, query: Query = {}): Call<Data> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return { route, path, reply, query: new URLSearchParams(given.map(([name, value]) => [name, String(value)])) };
}

/** The same text for two calls that ask the same. */
export function keyOf({ path, query }: Call<unknown>): string {
  return `${path}?${query}`;
}

function filterQuery({ type, since, q }: RowFilter): Query {
  return { type, q, since: since === undefined ? undefined : formatTime(since) };
}

const segment = (guid: string): string => encodeURIComponent(checkGuid(guid, "guid"));

export const keyRoutes = {
  workspaces: () => call("workspaces", "/workspaces", wire.workspaces),
  home: () => call("workspaces/me", "/workspaces/me", wire.home),
};

// biome-ignore lint/nursery/useExplicitReturnType: the table is its own type.
export function workspaceRoutes(workspaceGuid: string) {
  const at = <Data>(route: RouteName, path: string, reply: ZodType<Data>, query?: Query): Call<Data> => ({
    ...call(route, `/workspaces/${segment(workspaceGuid)}/${path}`, reply, query),
    workspaceGuid,
  });
  const pagePath = (guid: string): string => `wiki/pages/${segment(guid)}`;

  return {
    // Documented, but for `folderId`.
    folders: () => at("folders", "folders", wire.folders),
    pages: (filter: RowFilter, cursor?: string, limit = REPLY_LIMIT) =>
      at("pages", "wiki/pages", wire.rows, { ...filterQuery(filter), limit, cursor }),
    mentions: (guid: string, cursor?: string) =>
      at("pages/{guid}/mentions", `${pagePath(guid)}/mentions`, wire.mentions, { limit: REPLY_LIMIT, cursor }),
    seed: (filter: RowFilter, limit: number, folderId?: number) =>
      at("graph/seed", "wiki/graph/seed", wire.graph, { ...filterQuery(filter), limit, folderId }),

    // Outside the wiki and its gate, and paged by `size`. The paragraphs and the list of summaries are reported, not documented.
    notes: (cursor?: string, folderId?: number) =>
      at("notes", "notes", wire.notes, { size: REPLY_LIMIT, cursor, folderId }),
    paragraphs: (guid: string, cursor?: string) =>
      call("notes/{guid}/paragraphs", `/notes/${segment(guid)}/paragraphs`, wire.paragraphs, {
        size: REPLY_LIMIT,
        cursor,
      }),
    summaries: (guid: string) => call("notes/{guid}/summaries", `/notes/${segment(guid)}/summaries`, wire.summaries),
    summary: (guid: string, id: string) =>
      call("notes/{guid}/summaries/{id}", `/notes/${segment(guid)}/summaries/${segment(id)}`, wire.summary, {
        format: "text/markdown",
      }),

    // Inferred from Tiro's MCP tools.
    page: (guid: string) => at("pages/{guid}", pagePath(guid), wire.pageInParts),
    expand: (pageGuid: string, depth: number) =>
      at("graph/expand", "wiki/graph/expand", wire.graph, { pageGuid, depth, limit: REPLY_LIMIT }),
    around: (pageGuid: string, radius: number) =>
      at("graph/around", "wiki/graph/around", wire.graph, { pageGuid, radius, limit: REPLY_LIMIT }),
    links: (guids: readonly string[]) =>
      at("graph/links", "wiki/graph/links", wire.graph, { pageGuids: guids.join(",") }),
  };
}

export type WorkspaceRoutes = ReturnType<typeof workspaceRoutes>;
