import type { Upstream } from "../../test/support/upstream.ts";
import { CLIENTS, repeatFor } from "../support/clients.ts";
import { keyFor, preparePeer, startGateway } from "../support/programs.ts";
import { BUSY_PAGES, walk } from "../support/queries.ts";
import { atMost, count, memoryRow, type Options, percent, type Report } from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { count429s, startTiro } from "../support/upstream.ts";

const CHANGE_SECONDS = 5;
const WARM_SECONDS = 10;
const MOST_CALLS_A_MINUTE = 30;

interface Outcome {
  queries: number;
  failures: number;
  refusals: number;
  warmCallsPerMinute: number;
  peakMegabytes: number;
}

export async function team({ isQuick }: Options): Promise<Report> {
  const seconds = isQuick ? 20 : 40;
  const own = await work((upstream) => startGateway(keyFor(upstream)), seconds);
  const peer = await work(await preparePeer(), seconds);
  const failed = ({ failures, queries }: Outcome): string =>
    `${count(failures)} of ${count(queries)} (${percent(failures / queries)})`;

  return {
    setting:
      `${CLIENTS} clients on one key repeat the walk over ${BUSY_PAGES.length} pages for ${seconds} s, from a cold start ` +
      `and with no pause. One of those pages changes every ${CHANGE_SECONDS} s.`,
    rows: [
      { ...atMost("Failed queries", own.failures, 0), measured: failed(own) },
      atMost("429s from the upstream", own.refusals, 0),
      atMost(`Calls a minute, after the first ${WARM_SECONDS} s`, own.warmCallsPerMinute, MOST_CALLS_A_MINUTE),
      memoryRow(own.peakMegabytes),
      { what: "Failed queries: the peer", measured: failed(peer) },
      { what: "429s from the upstream: the peer", measured: count(peer.refusals) },
    ],
  };
}

async function work(start: (upstream: Upstream) => Server, seconds: number): Promise<Outcome> {
  const upstream = await startTiro();
  const server = start(upstream);
  await server.url;
  const pageAt = (n: number): string => BUSY_PAGES[n % BUSY_PAGES.length] ?? "";
  let [queries, failures, changes, coldCalls] = [0, 0, 0, 0];

  const changing = setInterval(() => {
    const guid = pageAt(changes++);
    upstream.wiki.mention(guid, "It came up once more.");
    upstream.wiki.touch(guid);
  }, CHANGE_SECONDS * 1000).unref();
  setTimeout(() => {
    coldCalls = upstream.calls.length;
  }, WARM_SECONDS * 1000);
  await repeatFor(seconds, CLIENTS, async () => {
    const { data, errors } = await server.ask(walk(pageAt(queries++)));
    if (errors || !data) failures++;
  });
  clearInterval(changing);

  const warmCallsPerMinute = ((upstream.calls.length - coldCalls) * 60) / (seconds - WARM_SECONDS);
  return { queries, failures, refusals: count429s(upstream), warmCallsPerMinute, peakMegabytes: server.peakMegabytes };
}
