// Wikis with a known answer, and gateways that have them whole.
import { expect, vi } from "vitest";
import type { GatewayOptions } from "../../src/index.ts";
import { tempFolder } from "../support/files.ts";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import { seeded, TestWiki } from "../support/wiki.ts";

export const DAY = 86_400_000;
export const START = Date.parse("2025-03-01T00:00:00Z");

/** Adds `get`, which gives the workspace's fields and expects them all to succeed. */
function withGet<Gateway extends Awaited<ReturnType<typeof startGateway>>>(gateway: Gateway) {
  async function get(selection: string, headers?: Record<string, string>) {
    const { data, errors } = await gateway.ask(`{ workspace { ${selection} } }`, {}, headers);
    expect(errors).toBeUndefined();
    return data.workspace;
  }
  /** Every node of `field(filters)`, read `first` at a time. */
  async function all(field: string, filters: string, selection: string, first = 7) {
    const [nodes, totals] = [[], new Set()];
    let after = null;
    do {
      const paging = `first: ${first}, after: ${JSON.stringify(after)}`;
      const { list } = await get(
        `list: ${field}(${filters} ${paging}) { nodes { ${selection} } nextCursor totalCount }`,
      );
      nodes.push(...list.nodes);
      totals.add(list.totalCount);
      after = list.nextCursor;
    } while (after);
    expect([...totals]).toEqual([nodes.length]);
    return nodes;
  }
  return { ...gateway, get, all };
}

/** Nothing is read yet, and no rate limit slows a sync. */
export async function onTiro(wiki: TestWiki, options: Partial<GatewayOptions> = {}) {
  return withGet(await startWithTiro({ rateLimit: 1e6, ...options }, { wiki, limit: 1e6 }));
}

export async function synced(wiki: TestWiki, options: Partial<GatewayOptions> = {}) {
  const gateway = await onTiro(wiki, options);
  await eventually(() => gateway.get("stats { pageCount }"));
  return gateway;
}

export async function onFolder(files: Record<string, string>, options: Partial<GatewayOptions> = {}) {
  const dir = tempFolder(files);
  return { dir, ...withGet(await startGateway({ notes: [dir], watch: false, ...options })) };
}

export const eventually = <Value>(check: () => Promise<Value>) => vi.waitFor(check, { timeout: 25_000, interval: 50 });

/** The names of `count` groups of pages: `g0-0`, `g0-1` and so on. */
export function groupsOf(count: number, size: number) {
  return Array.from({ length: count }, (_, group) => Array.from({ length: size }, (_, n) => `g${group}-${n}`));
}

/** Each page is tied to four of its own group, and one in five to any page at all. */
export function plantedPairs(groups: string[][], seed: number) {
  const random = seeded(seed);
  const pages = groups.flat();
  return groups.flatMap((group) =>
    group.flatMap((page, n) => {
      const own = [1, 2, 3 + random(group.length - 3), 3 + random(group.length - 3)];
      const others = own.map((step) => group[(n + step) % group.length]);
      if (random(5) === 0) others.push(pages[random(pages.length)]);
      return others.map((other): [string, string] => [page, other]);
    }),
  );
}

export function linkedWiki(pages: string[], links: [string, string][]) {
  const wiki = new TestWiki();
  for (const page of pages) wiki.add(page);
  for (const [source, target] of links) wiki.link(source, target);
  return wiki;
}

export function linkedFiles(pages: string[], links: [string, string][]) {
  const linesOf = (page: string) => links.filter(([source]) => source === page).map(([, target]) => `- [[${target}]]`);
  return Object.fromEntries(pages.map((page) => [`${page}.md`, `Text.\n\n${linesOf(page).join("\n")}`]));
}
