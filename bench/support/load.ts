import { readFileSync } from "node:fs";
import autocannon from "autocannon";
import { median } from "./report.ts";
import type { Operation, Server } from "./server.ts";

export const CONNECTIONS = 10;
/** V8 optimizes code by how often it has run, so a warm-up is counted in requests and not in seconds. */
const WARM_UP_REQUESTS = 8000;
const WARM_UP_ROUND_SECONDS = 2;
/** The unit of the times in /proc. */
const TICK_MICROSECONDS = 10_000;

export interface Load {
  server: Server;
  /** A function is called anew for each request. */
  operation: Operation | (() => Operation);
  headers?: Record<string, string>;
}

interface Round {
  /** Replies with data and no `errors`. */
  perSecond: number;
  /** The server's user and system time for each of those, on all its threads. The load generator's speed hardly affects it. */
  cpuMicroseconds: number;
  failures: number;
}

/** The medians of the rounds, and the sum of their failures. */
export interface Rate extends Round {
  rounds: Round[];
}

/** One load's figure over another's. They are compared round by round, so that both met the same machine. */
export function ratioOf(
  rate: Rate,
  other: Rate,
  figure: "perSecond" | "cpuMicroseconds" = "perSecond",
): { median: number; low: number; high: number } {
  const ratios = rate.rounds.map((round, n) => round[figure] / (other.rounds[n]?.[figure] ?? Number.NaN));
  ratios.sort((a, b) => a - b);
  const quarter = Math.floor(ratios.length / 4);
  return { median: median(ratios), low: ratios[quarter] ?? Number.NaN, high: ratios.at(-1 - quarter) ?? Number.NaN };
}

/** Warms each load up, then alternates between them, so that a slow spell of the machine falls on all alike. */
export async function measureRates<Name extends string>(
  loads: Record<Name, Load>,
  rounds: number,
  seconds: number,
): Promise<Record<Name, Rate>> {
  const all = Object.entries<Load>(loads).map(([name, load]) => ({ name, load, results: [] as Round[] }));
  for (const { load, results } of all) results.push(await warmUp(load));
  for (let round = 0; round < rounds; round++) {
    for (const { load, results } of all) results.push(await runRound(load, seconds));
  }
  return Object.fromEntries(all.map(({ name, results }) => [name, summarize(results)])) as Record<Name, Rate>;
}

async function warmUp(load: Load): Promise<Round> {
  for (let sent = 0; ; ) {
    const round = await runRound(load, WARM_UP_ROUND_SECONDS);
    sent += round.perSecond * WARM_UP_ROUND_SECONDS;
    if (sent >= WARM_UP_REQUESTS || round.failures > 0) return round;
  }
}

/** Of the first round, the warm-up, only the failures count. */
function summarize(results: Round[]): Rate {
  const rounds = results.slice(1);
  return {
    rounds,
    perSecond: median(rounds.map(({ perSecond }) => perSecond)),
    cpuMicroseconds: median(rounds.map(({ cpuMicroseconds }) => cpuMicroseconds)),
    failures: results.reduce((sum, { failures }) => sum + failures, 0),
  };
}

async function runRound({ server, operation, headers }: Load, seconds: number): Promise<Round> {
  const isVaried = typeof operation === "function";
  // Refills whatever expired during the other loads' rounds.
  await server.data(isVaried ? operation() : operation, headers);
  const before = cpuOfChildren();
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
  // The server under load is the busiest child process. The others are idle.
  const cpu = Math.max(...Array.from(cpuOfChildren(), ([pid, used]) => used - (before.get(pid) ?? 0)));
  const replies = requests.total - mismatches;
  return { perSecond: replies / duration, cpuMicroseconds: cpu / replies, failures: errors + mismatches };
}

/** Each child process's user and system time so far, in microseconds, by pid. */
function cpuOfChildren(): Map<string, number> {
  const pids = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").match(/\d+/g) ?? [];
  return new Map(
    pids.map((pid) => {
      const fieldsAfterName = readFileSync(`/proc/${pid}/stat`, "utf8")
        .replace(/^.*\) /, "")
        .split(" ");
      const [utime, stime] = fieldsAfterName.slice(11, 13);
      return [pid, (Number(utime) + Number(stime)) * TICK_MICROSECONDS];
    }),
  );
}
