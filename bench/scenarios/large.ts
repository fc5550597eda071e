import { temporaryFolder } from "../support/cleanup.ts";
import { measureTimes, WARM_UP_ROUNDS } from "../support/latency.ts";
import { keyFor, NO_BUDGET, startGateway } from "../support/programs.ts";
import { count, megabytes, millis, type Options, type Report, type Row, seconds, times } from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { untilSynced } from "../support/sync.ts";
import { PAGES, startTiro } from "../support/upstream.ts";

const MOST_MEGABYTES = 400;
const MOST_TIMES = 2;
const STRETCH = 50;
/** As many as the small wiki has. A stretch that was read before would come from a cache. */
const STRETCHES = PAGES / STRETCH;
const ORDERS = ["MOST_MENTIONED", "RECENTLY_UPDATED"];
const LIST = `query ($orderBy: PageOrder, $after: String) { workspace(guid: "ws_main") {
  pages(orderBy: $orderBy, first: ${STRETCH}, after: $after) { nextCursor nodes { name mentionCount } } } }`;

export async function large({ isQuick }: Options): Promise<Report> {
  const pages = isQuick ? 5000 : 100_000;
  const small = await synced(PAGES);
  const start = performance.now();
  const big = await synced(pages);
  const rows: Row[] = [{ what: "Time to generate and sync them", measured: seconds(performance.now() - start) }];

  for (const order of ORDERS) {
    const ms = await measureTimes({ small: reader(small, order), big: reader(big, order) }, STRETCHES - WARM_UP_ROUNDS);
    rows.push({
      what: `The next ${STRETCH} pages by \`${order}\``,
      measured: `${millis(ms.big)} against ${millis(ms.small)}, ${times(ms.big / ms.small)}`,
      target: `At most ${MOST_TIMES} times`,
      isMet: ms.big <= MOST_TIMES * ms.small,
    });
  }
  const peak = big.peakMegabytes;
  return {
    setting: `${count(pages)} pages against ${count(PAGES)}, each synced into \`--data\` with no latency and no limit. The added pages have no links or mentions.`,
    rows: [
      ...rows,
      {
        what: "Peak resident memory",
        measured: megabytes(peak),
        target: `Under ${MOST_MEGABYTES} MB`,
        isMet: peak < MOST_MEGABYTES,
      },
    ],
  };
}

/** A page with no link, mention or alias needs no call of its own, which keeps the sync to about a minute. */
async function synced(pages: number): Promise<Server> {
  const upstream = await startTiro({ latencyMs: 0, limit: Infinity });
  for (let n = PAGES; n < pages; n++)
    upstream.wiki.add(`p${n}`, { description: `Page ${n} is known by its row alone.` });
  upstream.wiki.mentionsInPage = 20;
  const gateway = startGateway(keyFor(upstream), [...NO_BUDGET, "--sync", "start", "--data", temporaryFolder()]);
  await untilSynced(gateway);
  return gateway;
}

/** Each call reads the next stretch. */
function reader(gateway: Server, orderBy: string): () => Promise<void> {
  type Data = { workspace: { pages: { nextCursor: string | null } } };
  let after: string | null = null;
  return async () => {
    const { workspace }: Data = await gateway.data({ query: LIST, variables: { orderBy, after } });
    after = workspace.pages.nextCursor;
  };
}
