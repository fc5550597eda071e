// Gateways whose sync is quick, since neither they nor their upstream keep to Tiro's limit.
import { expect, onTestFinished } from "vitest";
import type { GatewayOptions } from "../../src/index.ts";
import { startGateway } from "../support/gateway.ts";
import { KEY, startUpstream, type Upstream } from "../support/upstream.ts";
import type { TestWiki } from "../support/wiki.ts";

export const SYNC = "sync { isComplete pagesDone pagesTotal hasWholeNotes notice }";
export const STATS = "{ workspace { stats { pageCount linkCount mentionCount } } }";
export const walk = (guid: string) =>
  `{ workspace { page(guid: "${guid}") { links(first: 20) { nodes { name mentions(first: 3) { nodes { text } } } } } } }`;

export async function unlimitedUpstream(wiki?: TestWiki | number) {
  const upstream = await startUpstream({ wiki, limit: 1e6 });
  onTestFinished(upstream.close);
  return upstream;
}

export async function gatewayOn(upstream: Upstream, options: Partial<GatewayOptions> = {}) {
  const gateway = await startGateway({ apiKeys: [KEY], apiUrl: upstream.url, rateLimit: 1e6, ...options });
  const syncState = async () => (await gateway.ask(`{ workspace { ${SYNC} } }`)).data.workspace.sync;
  /** Starts the sync, and waits for its end. */
  async function synced() {
    const look = async () =>
      (await gateway.ask(`{ workspace(partial: true) { stats { pageCount } ${SYNC} } }`)).data.workspace.sync;
    await expect.poll(look, { timeout: 25_000 }).toMatchObject({ isComplete: true });
  }
  return { ...gateway, upstream, wiki: upstream.wiki, syncState, synced };
}

export async function startSynced(wiki?: TestWiki | number, options?: Partial<GatewayOptions>) {
  const gateway = await gatewayOn(await unlimitedUpstream(wiki), options);
  await gateway.synced();
  gateway.upstream.takeRoutes();
  return gateway;
}

/** What `STATS` must give. */
export function statsOf({ pages }: TestWiki) {
  const all = [...pages.values()];
  return {
    pageCount: pages.size,
    linkCount: new Set(all.flatMap(({ links }) => links)).size,
    mentionCount: all.flatMap(({ mentions }) => mentions).length,
  };
}

/** The routes that read a page, as opposed to listing or checking. */
export const pageRoutes = (routes: string[]) => routes.filter((route) => /^(pages|graph)\//.test(route));
