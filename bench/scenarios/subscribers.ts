import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "graphql-sse";
import type { Upstream } from "../../test/support/upstream.ts";
import { onCleanUp } from "../support/cleanup.ts";
import { keyFor, startGateway } from "../support/programs.ts";
import { walk } from "../support/queries.ts";
import { atMost, count, megabytes, type Options, type Report, seconds } from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { startTiro, untilQuiet } from "../support/upstream.ts";

const FRESH_SECONDS = 2;
const MOST_MEGABYTES = 100;
const GIVE_UP_MS = 10_000;
const CHANGES = "subscription { wikiChanged { pages { guid name } newMentions { text } } }";

export async function subscribers({ isQuick }: Options): Promise<Report> {
  const [crowd, periods, changes] = isQuick ? [100, 1, 1] : [1000, 5, 4];
  const upstream = await startTiro();
  const gateway = startGateway(keyFor(upstream), ["--fresh", String(FRESH_SECONDS)]);
  await gateway.data(walk());
  const heard = new Map<string, number>();

  await subscribe(gateway, heard);
  await untilQuiet(upstream);
  const callsForOne = await callsWithin(upstream, periods);
  const before = gateway.residentMegabytes;
  for (let joined = 1; joined < crowd; joined++) await subscribe(gateway, heard);
  const callsForAll = await callsWithin(upstream, periods);

  let [longest, missed] = [0, 0];
  for (let change = 0; change < changes; change++) {
    // Each change but the first is made just after a check, and so waits the longest that one can.
    const text = `Change ${change} came up.`;
    const start = performance.now();
    upstream.wiki.mention("p10", text);
    upstream.wiki.touch("p10");
    while ((heard.get(text) ?? 0) < crowd && performance.now() - start < GIVE_UP_MS) await sleep(10);
    longest = Math.max(longest, performance.now() - start);
    missed += Math.abs(crowd - (heard.get(text) ?? 0));
  }
  const growth = gateway.residentMegabytes - before;
  const mostMs = (FRESH_SECONDS + 1) * 1000;

  return {
    setting: `${count(crowd)} graphql-sse clients of one workspace under \`--fresh ${FRESH_SECONDS}\`, and ${changes} changes.`,
    rows: [
      { what: `Calls in ${periods * FRESH_SECONDS} s, for one subscriber`, measured: count(callsForOne) },
      // A period's edge may fall on either side of a check.
      atMost("The same, for all of them", callsForAll, callsForOne + 1),
      {
        what: "From a change until the last has heard of it, at worst",
        measured: seconds(longest),
        target: `At most ${seconds(mostMs)}`,
        isMet: longest <= mostMs,
      },
      atMost("Events missed or repeated", missed, 0),
      {
        what: "More resident memory than for one",
        measured: megabytes(growth),
        target: `Under ${MOST_MEGABYTES} MB`,
        isMet: growth < MOST_MEGABYTES,
      },
    ],
  };
}

/** Resolves once the stream is open. Each new mention's text is counted in `heard`. */
async function subscribe(gateway: Server, heard: Map<string, number>): Promise<void> {
  const client = createClient({ url: await gateway.url, retryAttempts: 0 });
  await new Promise((connected, error) => {
    const leave = client.subscribe<{ wikiChanged: { newMentions: { text: string }[] } }>(
      { query: CHANGES },
      {
        next: ({ data }) => {
          for (const { text } of data?.wikiChanged.newMentions ?? []) heard.set(text, (heard.get(text) ?? 0) + 1);
        },
        error,
        complete: () => {},
      },
      { connected },
    );
    onCleanUp(leave);
  });
}

async function callsWithin({ calls }: Upstream, periods: number): Promise<number> {
  const before = calls.length;
  await sleep(periods * FRESH_SECONDS * 1000);
  return calls.length - before;
}
