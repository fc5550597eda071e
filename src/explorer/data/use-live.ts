import { createClient, type RequestParams } from "graphql-sse";
import { useEffect, useState } from "preact/hooks";
import { ExplorerChangesDocument } from "../../operations/generated/graphql.ts";
import { authorization } from "../session/session.ts";
import { refreshAll } from "./cache.ts";
import { idOf } from "./client.ts";

const RECONNECT_MS = 3000;
/** A sync changes the wiki many times a second. */
const LEAST_GAP_MS = 1000;

/** Keeps all that is on screen up to date with a workspace. Tells whether it hears of changes at the moment. */
export function useLive(workspace: string): boolean {
  const [isLive, setIsLive] = useState(false);
  const isVisible = useIsVisible();

  // A browser has six connections to a host, so tabs in the background give theirs up.
  useEffect(() => {
    if (!isVisible) return;
    const leaving = new AbortController();
    void listen(workspace, setIsLive, leaving.signal);
    return () => leaving.abort();
  }, [workspace, isVisible]);
  return isLive;
}

async function listen(workspace: string, setIsLive: (isLive: boolean) => void, signal: AbortSignal): Promise<void> {
  let refreshedAt = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function refreshSoon(): void {
    const refresh = (): void => {
      refreshedAt = Date.now();
      if (!signal.aborted) refreshAll();
    };
    clearTimeout(timer);
    timer = setTimeout(refresh, Math.max(0, refreshedAt + LEAST_GAP_MS - Date.now()));
  }

  const connected = (): void => {
    setIsLive(true);
    // For whatever changed while nobody listened.
    refreshSoon();
  };
  const client = createClient({ url: "graphql", headers: authorization, retryAttempts: 0, on: { connected } });
  signal.addEventListener("abort", () => client.dispose());
  // The library's type insists on a query's text, but it sends what it is given.
  const request = { documentId: idOf(ExplorerChangesDocument), variables: { workspace } } as unknown as RequestParams;

  while (!signal.aborted) {
    try {
      for await (const _ of client.iterate(request)) refreshSoon();
    } catch {
      // The queries meet the same failure, and show it. Where only the stream fails, this stands in for it.
      refreshSoon();
    }
    if (signal.aborted) return;
    setIsLive(false);
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

function useIsVisible(): boolean {
  const [isVisible, setIsVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = (): void => setIsVisible(!document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  return isVisible;
}
