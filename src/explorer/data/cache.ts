// The one cache of queries. What it holds is fresh until the wiki changes, and a failure that will pass is retried.
import { QueryClient } from "@tanstack/query-core";
import { isGateError, isWikiError } from "../../errors.ts";
import { Unreachable } from "./client.ts";

const LONGEST_BACKOFF_MS = 8000;
/** What has left the screen is kept this long, for Back. */
const KEPT_MS = 30 * 60_000;

/** For what no subscription tells, such as an outage. However often it is asked, the gateway keeps to `--fresh`. */
export const POLL_MS = 4000;

export const cache: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Infinity,
      gcTime: KEPT_MS,
      // A gateway on this machine answers while the browser is offline.
      networkMode: "always",
      retry: (_, error) => isOutage(error) || isRefusal(error),
      retryDelay,
      notifyOnChangeProps: ["data", "error", "failureReason"],
    },
  },
});

/** The gateway or its source cannot answer for now. What was loaded before may still be shown. */
export function isOutage(error: unknown): boolean {
  return (
    error instanceof Unreachable ||
    isWikiError(error, "UPSTREAM_UNAVAILABLE", "UPSTREAM_CONTRACT", "RATE_LIMITED", "WIKI_SYNCING")
  );
}

/** Tiro has closed the wiki or refused the key, which an admin may undo. */
function isRefusal(error: unknown): boolean {
  return isGateError(error) || isWikiError(error, "UNAUTHENTICATED");
}

/** In milliseconds, after that many earlier retries. */
export function retryDelay(retries: number, error: unknown): number {
  if (isWikiError(error, "RATE_LIMITED", "WIKI_SYNCING")) return error.extensions.retryAfterSeconds * 1000;
  return Math.min(LONGEST_BACKOFF_MS, 2000 * 2 ** retries);
}

/** A `refetchInterval`. A sync may end without a last change, which would leave its caveat on screen. */
export function whileSyncing({ state }: { state: { data?: { caveats?: { code: string }[] } } }): number | false {
  return state.data?.caveats?.some(({ code }) => code === "SYNCING") ? POLL_MS : false;
}

/** When the wiki may last have changed. */
export let changedAt = 0;

/** Has all that is on screen read again, and the rest when it comes back. */
export function refreshAll(): void {
  changedAt = Date.now();
  // A request that is under way may predate the change. To cancel it would starve a slow one, so it is made again after.
  const refresh = (queryKey?: readonly unknown[]): unknown =>
    cache.invalidateQueries({ queryKey }, { cancelRefetch: false });
  for (const { queryKey, promise } of cache.getQueryCache().findAll({ fetchStatus: "fetching" })) {
    promise?.finally(() => setTimeout(refresh, 0, queryKey)).catch(() => {});
  }
  refresh();
}
