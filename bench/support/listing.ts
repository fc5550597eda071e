import { setTimeout as sleep } from "node:timers/promises";
import type { Upstream } from "../../test/support/upstream.ts";
import { select } from "./queries.ts";
import type { Server } from "./server.ts";
import { untilQuiet } from "./upstream.ts";

const ROWS_PER_CALL = 200;
const PATIENCE_MS = 60_000;
// More than 20 rows at once make the gateway list all pages, and leave it nothing that the listing lacks.
const MANY_ROWS = select('graph(q: "Renewal", limit: 21) { nodes { description } }');

/** Has the gateway list all pages, and gives the milliseconds from the query that starts it to its last reply. */
export async function loadListing(gateway: Server, upstream: Upstream): Promise<number> {
  const needed = Math.ceil(upstream.wiki.pages.size / ROWS_PER_CALL);
  const repliedAt: number[] = [];
  upstream.intercept = ({ route, query }) => {
    if (route === "pages" && !query.has("since")) repliedAt.push(performance.now());
  };
  await gateway.url;
  const start = performance.now();
  await gateway.data(MANY_ROWS);
  const deadline = start + PATIENCE_MS;
  while (repliedAt.length < needed) {
    if (performance.now() > deadline) throw new Error(`The listing stopped at ${repliedAt.length} of ${needed} calls`);
    await sleep(upstream.latencyMs);
  }
  upstream.intercept = undefined;
  await untilQuiet(upstream);
  return Math.max(...repliedAt) - start;
}
