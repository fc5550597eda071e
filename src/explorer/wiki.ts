// What every view of one workspace shares.

import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import {
  ExplorerOverviewDocument,
  type ExplorerOverviewQuery,
  ExplorerSummaryDocument,
  type ExplorerSummaryQuery,
  ExplorerSyncDocument,
  type ProgressFragment,
} from "../operations/generated/graphql.ts";
import { POLL_MS, refreshAll } from "./data/cache.ts";
import { query, required } from "./data/client.ts";
import { type Loaded, useLoad, useQuery } from "./data/use-query.ts";

export interface Wiki {
  /** Its guid. */
  workspace: string;
  name: string;
  overview: NonNullable<NonNullable<ExplorerOverviewQuery["workspace"]>["graph"]>;
  sync: ProgressFragment;
  isWhole: boolean;
  /** Present once fields that need the whole wiki may be asked: it is whole, or the reader has asked for a sync. */
  stats?: NonNullable<ExplorerSummaryQuery["workspace"]>["stats"];
  /** That of its newest note. */
  lastDay?: string | null;
  isFolder: boolean;
  hasDecisions: boolean;
  hasTasks: boolean;
  isSyncAsked: boolean;
  startSync(): void;
}

const OVERVIEW_PAGES = 50;
const SYNCING_POLL_MS = 1500;

export const CurrentWiki = createContext<Wiki>(undefined as never);
export const useWiki = (): Wiki => useContext(CurrentWiki);

/** It has both a value and an error during an outage. */
export function useOpenWiki(workspace: string): Loaded<Wiki> {
  const overview = useQuery(
    ExplorerOverviewDocument,
    { workspace, limit: OVERVIEW_PAGES },
    ({ workspace }) => workspace?.graph && { name: workspace.name, overview: workspace.graph },
  );
  const sync = useLoad<ProgressFragment & { isStale: boolean }>({
    queryKey: ["sync", workspace],
    async queryFn({ signal }) {
      const reply = await query(ExplorerSyncDocument, { workspace }, signal);
      return { ...required(reply, (data) => data.workspace?.sync), isStale: Boolean(reply.extensions?.stale) };
    },
    // A folder that is still loading would pass for a wiki that is not synced.
    enabled: overview.value !== undefined,
    refetchInterval: ({ state }) => (state.data?.isRunning ? SYNCING_POLL_MS : POLL_MS),
  });
  const { wasComplete = false, isRunning = false } = sync.value ?? {};

  // Another tab may have started the sync. A gateway that has lost its mirror is asked for it again.
  const [isPressed, setIsPressed] = useState(false);
  const isSyncAsked = useRef(false);
  isSyncAsked.current ||= isPressed || isRunning || wasComplete;
  const summary = useQuery(ExplorerSummaryDocument, { workspace }, ({ workspace }) => workspace?.stats && workspace, {
    enabled: isSyncAsked.current,
    refetchInterval: wasComplete ? false : POLL_MS,
  });

  const hasBeenPartial = useRef(false);
  hasBeenPartial.current ||= sync.value?.wasComplete === false;
  useEffect(() => {
    if (wasComplete && hasBeenPartial.current) refreshAll();
  }, [wasComplete]);

  if (!overview.value) return { ...overview, value: undefined };
  if (!sync.value) return { ...sync, value: undefined };
  if (!summary.value && !hasBeenPartial.current) return { ...summary, value: undefined };
  const { stats, notes, decisions, tasks } = summary.value ?? {};
  const isFolder = notes?.nodes[0]?.path != null;
  const value = {
    ...overview.value,
    workspace,
    sync: sync.value,
    isWhole: isFolder || (wasComplete && stats != null),
    stats,
    lastDay: notes?.nodes[0]?.day,
    isFolder,
    hasDecisions: Boolean(decisions?.nodes.length),
    hasTasks: Boolean(tasks?.nodes.length),
    isSyncAsked: isSyncAsked.current,
    startSync: () => setIsPressed(true),
  };
  if (sync.value.isStale) return { ...sync, value, error: sync.error ?? "Tiro is not answering." };
  return { ...(sync.error ? sync : overview), value };
}
