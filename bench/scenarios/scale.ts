import { loadListing } from "../support/listing.ts";
import { type Load, measureRates } from "../support/load.ts";
import { keyFor, startGateway } from "../support/programs.ts";
import { select, variedWalk } from "../support/queries.ts";
import {
  atMost,
  count,
  megabytes,
  memoryRow,
  type Options,
  percent,
  type Report,
  type Row,
  seconds,
  times,
} from "../support/report.ts";
import { PAGES, startTiro } from "../support/upstream.ts";

const FACTOR = 10;
const LEAST_SHARE = 0.8;

interface Loaded extends Load {
  listingMs: number;
  listingMegabytes: number;
}

export async function scale({ isQuick }: Options): Promise<Report> {
  const small = await load(PAGES);
  const large = await load(FACTOR * PAGES);
  const rates = await measureRates({ small, large }, isQuick ? 1 : 5, 2);
  const share = rates.large.perSecond / rates.small.perSecond;

  const linear = (what: string, figure: "listingMs" | "listingMegabytes", show: (amount: number) => string): Row => ({
    what,
    measured: `${show(large[figure])} against ${show(small[figure])}, ${times(large[figure] / small[figure])}`,
    target: `At most ${FACTOR} times`,
    isMet: large[figure] <= FACTOR * small[figure],
  });
  return {
    setting: `${count(FACTOR * PAGES)} pages against ${count(PAGES)}, each with its pages listed.`,
    rows: [
      {
        what: "The warm walk, with a new variable each time",
        measured: `${count(rates.large.perSecond)} against ${count(rates.small.perSecond)} a second, ${percent(share)}`,
        target: `At least ${percent(LEAST_SHARE)}`,
        isMet: share >= LEAST_SHARE,
      },
      atMost("Failed requests", rates.small.failures + rates.large.failures, 0),
      linear("Time to list the pages, from the query that starts it", "listingMs", seconds),
      linear("Resident memory that listing them adds", "listingMegabytes", megabytes),
      memoryRow(small.server.peakMegabytes, `Peak resident memory, ${count(PAGES)} pages`),
      memoryRow(large.server.peakMegabytes, `Peak resident memory, ${count(FACTOR * PAGES)} pages`),
    ],
  };
}

async function load(pages: number): Promise<Loaded> {
  const upstream = await startTiro({ wiki: pages });
  const server = startGateway(keyFor(upstream));
  await server.data(select("name"));
  const before = server.residentMegabytes;
  const listingMs = await loadListing(server, upstream);
  return { server, operation: variedWalk, listingMs, listingMegabytes: server.peakMegabytes - before };
}
