import { ExplorerWorkspacesDocument, type ExplorerWorkspacesQuery } from "../operations/generated/graphql.ts";
import { POLL_MS } from "./data/cache.ts";
import { query, required } from "./data/client.ts";
import { type Loaded, useLoad } from "./data/use-query.ts";

export interface Workspaces {
  all: NonNullable<ExplorerWorkspacesQuery["workspaces"][number]>[];
  /** The default one's guid. */
  home?: string;
  /** The error of a source whose workspaces are missing. */
  missing?: unknown;
}

export function useWorkspaces(): Loaded<Workspaces> {
  return useLoad<Workspaces>({
    queryKey: ["workspaces"],
    async queryFn({ signal }) {
      const reply = await query(ExplorerWorkspacesDocument, {}, signal);
      const listed = required(reply, ({ workspaces }) => workspaces);
      const all = listed.filter((workspace) => workspace !== null);
      const missing = reply.errors?.find(({ path }) => path?.[0] === "workspaces");
      if (missing && all.length === 0) throw missing;
      const home = reply.data?.workspace ?? all.find(({ isWikiEnabled }) => isWikiEnabled) ?? all[0];
      return { all, home: home?.guid, missing };
    },
    refetchInterval: ({ state: { data } }) =>
      data?.missing || data?.all.some(({ isWikiEnabled }) => !isWikiEnabled) ? POLL_MS : false,
  });
}
