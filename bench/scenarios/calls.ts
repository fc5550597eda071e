import { deepStrictEqual } from "node:assert/strict";
import { loadListing } from "../support/listing.ts";
import { keyFor, preparePeer, startGateway } from "../support/programs.ts";
import { HUB, select, walk } from "../support/queries.ts";
import { memoryRow, type Report, type Row } from "../support/report.ts";
import type { Operation, Server } from "../support/server.ts";
import { startTiro, untilQuiet } from "../support/upstream.ts";

const MOST_MORE_WHEN_COLD = 19;

const QUERIES: [what: string, operation: Operation, mostCalls: number][] = [
  ["A page, 20 links, 3 mentions of each", walk(), 21],
  [
    "A page, 20 links, 10 links of each, with names",
    select('page(guid: "p10") { name links(first: 20) { nodes { name links(first: 10) { nodes { name } } } } }'),
    21,
  ],
  ["A 200-page overview with descriptions", select("graph(limit: 200) { nodes { name description } }"), 1],
  [
    "200 of a hub's links, with names and `totalCount`",
    select(`page(guid: "${HUB}") { links(first: 200) { totalCount nodes { name } } }`),
    2,
  ],
  ["A search with each hit's description", select('search(keyword: "Budget") { page { name description } }'), 1],
];

export async function calls(): Promise<Report> {
  const startPeer = await preparePeer();
  const rows: Row[] = [];
  const peaks: number[] = [];

  for (const [what, operation, most] of QUERIES) {
    const upstream = await startTiro();
    const spend = async (server: Server): Promise<{ calls: number; data: unknown }> => {
      const before = upstream.calls.length;
      const data = await server.data(operation);
      await untilQuiet(upstream);
      return { calls: upstream.calls.length - before, data };
    };
    const servers = [startGateway(keyFor(upstream)), startGateway(keyFor(upstream)), startPeer(upstream)] as const;
    const [primed, unprimed, apollo] = servers;
    await Promise.all(servers.map(({ url }) => url));
    await loadListing(primed, upstream);
    const loaded = await spend(primed);
    const again = await spend(primed);
    const cold = await spend(unprimed);
    const peer = await spend(apollo);
    for (const { data } of [loaded, again, cold]) deepStrictEqual(data, peer.data);

    rows.push({
      what,
      measured: `${loaded.calls} once listed, ${cold.calls} cold, ${again.calls} again; the peer ${peer.calls}`,
      target: `At most ${most}, ${most + MOST_MORE_WHEN_COLD} and 0`,
      isMet: loaded.calls <= most && cold.calls <= most + MOST_MORE_WHEN_COLD && again.calls === 0,
    });
    peaks.push(primed.peakMegabytes, unprimed.peakMegabytes);
    await Promise.all(servers.map((server) => server.stop()));
  }
  return {
    setting:
      "Calls as the upstream counts them, background work included: with the pages listed and nothing else, " +
      "from a cold start, and asked again. Each query has new servers, which all return the same data.",
    rows: [...rows, memoryRow(Math.max(...peaks))],
  };
}
