import { setTimeout as sleep } from "node:timers/promises";
import { startUpstream, type Upstream, type UpstreamOptions } from "../../test/support/upstream.ts";
import { onCleanUp } from "./cleanup.ts";

export const PAGES = 2000;
export const LATENCY_MS = 50;
const QUIET_MS = 500;

/** It keeps Tiro's limit unless `options` lifts it. */
export async function startTiro(options: UpstreamOptions = {}): Promise<Upstream> {
  const upstream = await startUpstream({ wiki: PAGES, latencyMs: LATENCY_MS, ...options });
  onCleanUp(upstream.close);
  return upstream;
}

/** Waits out background work. */
export async function untilQuiet({ calls }: Upstream): Promise<void> {
  for (let seen = -1; seen !== calls.length; await sleep(QUIET_MS)) seen = calls.length;
}

export function count429s({ calls }: Upstream): number {
  return calls.filter(({ status }) => status === 429).length;
}
