// What every view of one workspace shares.
import { createContext } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import {
  ExplorerOverviewDocument,
  type ExplorerOverviewQuery,
  ExplorerSummaryDocument,
  type ExplorerSummaryQuery,
  ExplorerSyncDocument,
  type ProgressFragment,
} from "../operations/generated/graphql.ts";
import { query, required } from "./data/client.ts";
import { refreshAll } from "./data/resource.ts";
import { type Held, useResource } from "./data/use-resource.ts";

interface Loaded {
  name: string;
  overview: NonNullable<NonNullable<ExplorerOverviewQuery["workspace"]>["graph"]>;
  sync: ProgressFragment;
  /** The mirror has been complete. It stays so here while the gateway catches up with a change. */
  isWhole: boolean;
  /** Present once fields that need the whole wiki may be asked: it is whole, or the reader has asked for a sync. */
  stats?: NonNullable<ExplorerSummaryQuery["workspace"]>["stats"];
  /** Its notes are files, which alone have speakers, decisions and tasks. */
  isFolder?: boolean;
}

export interface Wiki extends Loaded {
  /** Its guid. */
  workspace: string;
  isSyncAsked: boolean;
  startSync(): void;
}

const OVERVIEW_PAGES = 50;
const POLL_MS = 1500;

export const CurrentWiki = createContext<Wiki>(undefined as never);
export const useWiki = (): Wiki => useContext(CurrentWiki);

export function useOpenWiki(workspace: string): Omit<Held<Wiki>, "ask"> & { ask(): void } {
  const isSyncAsked = useRef(false);
  const loaded = useResource<Loaded>(["wiki", workspace], {
    async load(signal, held) {
      const reply = await query(ExplorerOverviewDocument, { workspace, limit: OVERVIEW_PAGES }, signal);
      const overview = required(reply, (data) => data.workspace?.graph);
      const sync = required(reply, (data) => data.workspace?.sync);
      // Another tab, or the gateway itself, may have started it.
      isSyncAsked.current ||= sync.isRunning;
      const name = required(reply, (data) => data.workspace?.name);
      const basics = { ...held, name, overview, sync, isWhole: sync.isComplete || held?.isWhole === true };
      if (!basics.isWhole && !isSyncAsked.current) return basics;
      const summary = (await query(ExplorerSummaryDocument, { workspace }, signal)).data?.workspace;
      if (!summary?.stats || !summary.notes) return basics;
      // Under `--fresh 0`, only an operation that reads the whole wiki can find it complete.
      const isWhole = basics.isWhole || summary.sync?.isComplete === true;
      return { ...basics, isWhole, stats: summary.stats, isFolder: summary.notes.nodes[0]?.path != null };
    },
    againAfter: ({ isWhole, stats }) => ((isWhole ? !stats : isSyncAsked.current) ? 3 * POLL_MS : undefined),
  });
  const progress = useProgress(workspace, loaded.value?.isWhole === false);

  const value = loaded.value && {
    ...loaded.value,
    ...(!loaded.value.isWhole && progress && { sync: progress }),
    workspace,
    isSyncAsked: isSyncAsked.current,
    startSync(): void {
      isSyncAsked.current = true;
      loaded.ask();
    },
  };
  return { ...loaded, value, ask: () => loaded.ask() };
}

function useProgress(workspace: string, isWanted: boolean): ProgressFragment | null | undefined {
  const { value } = useResource<ProgressFragment | null>(["sync", workspace, isWanted], {
    async load(signal) {
      if (!isWanted) return null;
      return required(await query(ExplorerSyncDocument, { workspace }, signal), (data) => data.workspace?.sync);
    },
    againAfter: () => (isWanted ? POLL_MS : undefined),
  });
  useEffect(() => {
    if (value?.isComplete) refreshAll();
  }, [value?.isComplete]);
  return value;
}
