import autocannon from "autocannon";
import { median } from "./report.ts";
import type { Operation, Server } from "./server.ts";

export const CONNECTIONS = 10;

export interface Load {
  server: Server;
  /** A function is called anew for each request. */
  operation: Operation | (() => Operation);
}

export interface Rate {
  /** Replies with data and no `errors`. */
  perSecond: number;
  failures: number;
}

/** Warms each load up, then runs them in turn, so that a slow spell of the machine falls on all alike. */
export async function measureRates<Name extends string>(
  loads: Record<Name, Load>,
  rounds: number,
  seconds: number,
): Promise<Record<Name, Rate>> {
  const runs = Object.entries<Load>(loads).map(([name, load]) => ({ name, load, rates: [] as Rate[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { load, rates } of runs) rates.push(await press(load, seconds));
  }
  const summaries = runs.map(({ name, rates }) => {
    const perSecond = median(rates.slice(1).map((rate) => rate.perSecond));
    return [name, { perSecond, failures: rates.reduce((sum, rate) => sum + rate.failures, 0) }];
  });
  return Object.fromEntries(summaries);
}

async function press({ server, operation }: Load, seconds: number): Promise<Rate> {
  const isVaried = typeof operation === "function";
  // Refills whatever expired while the others had their turns.
  await server.data(isVaried ? operation() : operation);
  const { requests, duration, errors, mismatches } = await autocannon({
    url: await server.url,
    method: "POST",
    headers: { "content-type": "application/json" },
    connections: CONNECTIONS,
    duration: seconds,
    requests: [
      isVaried
        ? { setupRequest: (request) => ({ ...request, body: JSON.stringify(operation()) }) }
        : { body: JSON.stringify(operation) },
    ],
    verifyBody: (body) => body.includes('"data":{') && !body.includes('"errors":'),
  });
  return { perSecond: (requests.total - mismatches) / duration, failures: errors + mismatches };
}
