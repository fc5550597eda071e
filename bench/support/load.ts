import autocannon from "autocannon";
import { median } from "./report.ts";
import type { Operation, Server } from "./server.ts";

export const CONNECTIONS = 10;
/** Either server takes some thousands of requests to be compiled in full. */
const WARM_UP_SECONDS = 10;

export interface Load {
  server: Server;
  /** A function is called anew for each request. */
  operation: Operation | (() => Operation);
  headers?: Record<string, string>;
}

export interface Rate {
  /** Replies with data and no `errors`. */
  perSecond: number;
  /** The rate in each turn, of which `perSecond` is the median. */
  turns: number[];
  failures: number;
}

/** One load's rate over another's. Turns of the same round are compared, since they met the same machine. */
export function ratioOf(rate: Rate, other: Rate): { median: number; low: number; high: number } {
  const ratios = rate.turns.map((turn, round) => turn / (other.turns[round] ?? Number.NaN)).sort((a, b) => a - b);
  const quarter = Math.floor(ratios.length / 4);
  return { median: median(ratios), low: ratios[quarter] ?? Number.NaN, high: ratios.at(-1 - quarter) ?? Number.NaN };
}

/** Warms each load up, then runs them in turn, so that a slow spell of the machine falls on all alike. */
export async function measureRates<Name extends string>(
  loads: Record<Name, Load>,
  rounds: number,
  seconds: number,
): Promise<Record<Name, Rate>> {
  const runs = Object.entries<Load>(loads).map(([name, load]) => ({ name, load, rates: [] as Omit<Rate, "turns">[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { load, rates } of runs) rates.push(await press(load, round === 0 ? WARM_UP_SECONDS : seconds));
  }
  const summaries = runs.map(({ name, rates }) => {
    const turns = rates.slice(1).map((rate) => rate.perSecond);
    return [name, { perSecond: median(turns), turns, failures: rates.reduce((sum, rate) => sum + rate.failures, 0) }];
  });
  return Object.fromEntries(summaries);
}

async function press({ server, operation, headers }: Load, seconds: number): Promise<Omit<Rate, "turns">> {
  const isVaried = typeof operation === "function";
  // Refills whatever expired while the others had their turns.
  await server.data(isVaried ? operation() : operation, headers);
  const { requests, duration, errors, mismatches } = await autocannon({
    url: await server.url,
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    connections: CONNECTIONS,
    duration: seconds,
    // It stops at the first sample after its time.
    sampleInt: 100,
    requests: [
      isVaried
        ? { setupRequest: (request) => ({ ...request, body: JSON.stringify(operation()) }) }
        : { body: JSON.stringify(operation) },
    ],
    verifyBody: (body) => body.includes('"data":{') && !body.includes('"errors":'),
  });
  return { perSecond: (requests.total - mismatches) / duration, failures: errors + mismatches };
}
