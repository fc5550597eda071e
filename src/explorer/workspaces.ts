import { ExplorerWorkspacesDocument, type ExplorerWorkspacesQuery } from "../operations/generated/graphql.ts";
import { query, required } from "./data/client.ts";
import { type Held, useResource } from "./data/use-resource.ts";

export interface Workspaces {
  all: NonNullable<ExplorerWorkspacesQuery["workspaces"][number]>[];
  /** The default one's guid. */
  home?: string;
  /** The error of a source whose workspaces are missing. */
  missing?: unknown;
}

/** The gateway asks Tiro no more often than `--fresh` allows, however often it is asked. */
const POLL_MS = 4000;

export function useWorkspaces(): Held<Workspaces> {
  return useResource<Workspaces>(["workspaces"], {
    async load(signal) {
      const reply = await query(ExplorerWorkspacesDocument, {}, signal);
      const listed = required(reply, ({ workspaces }) => workspaces);
      const all = listed.filter((workspace) => workspace !== null);
      const missing = reply.errors?.find(({ path }) => path?.[0] === "workspaces");
      if (missing && all.length === 0) throw missing;
      const home = reply.data?.workspace ?? all.find(({ isWikiEnabled }) => isWikiEnabled) ?? all[0];
      return { all, home: home?.guid, missing };
    },
    againAfter: ({ all, missing }) =>
      missing || all.some(({ isWikiEnabled }) => !isWikiEnabled) ? POLL_MS : undefined,
  });
}
