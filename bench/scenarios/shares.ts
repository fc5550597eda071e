import { setTimeout as sleep } from "node:timers/promises";
import { freePort, spawnRedis } from "../../test/support/redis.ts";
import { onCleanUp } from "../support/cleanup.ts";
import { CLIENTS, repeatFor } from "../support/clients.ts";
import { keyFor, startGateway } from "../support/programs.ts";
import { select } from "../support/queries.ts";
import { atMost, count, type Options, type Report, type Row } from "../support/report.ts";
import type { Operation } from "../support/server.ts";
import { count429s, startTiro } from "../support/upstream.ts";

const SMALL_EVERY_MS = 250;
/** Eight clients at this pace on each replica want the minute's budget in about five seconds. */
const PRESS_EVERY_MS = 200;

let serial = 0;

/** No mirror answers a search, so each costs one call. */
function searches(amount: number): Operation {
  return select(Array.from({ length: amount }, (_, n) => `s${n}: search(keyword: "w${serial++}") { name }`).join(" "));
}

export async function shares({ isQuick }: Options): Promise<Report> {
  const seconds = isQuick ? 12 : 20;
  return {
    setting:
      `From a cold start, for ${seconds} s each. First, one named caller sends searches from ${CLIENTS} clients with no pause, ` +
      `while another sends one every ${SMALL_EVERY_MS} ms. Then two replicas on one Redis are pressed past the limit; ` +
      "Redis is paused for a second, and is stopped while half of the budget is left.",
    rows: [...(await twoCallers(seconds)), ...(await twoReplicas(seconds))],
  };
}

async function twoCallers(seconds: number): Promise<Row[]> {
  const upstream = await startTiro();
  const server = startGateway({ ...keyFor(upstream), TIRO_GRAPH_TOKENS: "greedy:greedy,small:small" });
  await server.url;
  let [refused, asked, failed] = [0, 0, 0];
  await Promise.all([
    repeatFor(seconds, CLIENTS, async () => {
      if ((await server.ask(searches(10), { authorization: "Bearer greedy" })).errors) refused++;
    }),
    repeatFor(seconds, 1, async () => {
      asked++;
      if ((await server.ask(searches(1), { authorization: "Bearer small" })).errors) failed++;
      await sleep(SMALL_EVERY_MS);
    }),
  ]);
  await server.stop();
  return [
    {
      what: "The greedy caller's queries that were refused",
      measured: count(refused),
      target: "Some",
      isMet: refused > 0,
    },
    { ...atMost("The other caller's failed queries", failed, 0), measured: `${count(failed)} of ${count(asked)}` },
  ];
}

async function twoReplicas(seconds: number): Promise<Row[]> {
  const [upstream, port] = await Promise.all([startTiro(), freePort()]);
  const { child: redis, ready } = spawnRedis(port);
  onCleanUp(() => redis.kill("SIGKILL"));
  await ready;
  const replicas = [1, 2].map(() => startGateway({ ...keyFor(upstream), REDIS_URL: `redis://127.0.0.1:${port}` }));
  await Promise.all(replicas.map(({ url }) => url));

  let [refused, isOver] = [0, false];
  const pressing = replicas.map((server) =>
    repeatFor(seconds, CLIENTS, async () => {
      if ((await server.ask(searches(2))).errors) refused++;
      await sleep(PRESS_EVERY_MS);
    }).finally(() => {
      isOver = true;
    }),
  );
  const untilCalls = async (amount: number): Promise<void> => {
    while (upstream.calls.length < amount && !isOver) await sleep(10);
  };
  await untilCalls(upstream.limit / 4);
  redis.kill("SIGSTOP");
  await sleep(1000);
  redis.kill("SIGCONT");
  await untilCalls(upstream.limit / 2);
  redis.kill("SIGKILL");
  const callsBefore = upstream.calls.length;
  await Promise.all(pressing);

  return [
    { what: "Queries that the replicas refused", measured: count(refused), target: "Some", isMet: refused > 0 },
    {
      what: "Calls before and after Redis stopped",
      measured: `${callsBefore} and ${upstream.calls.length - callsBefore}`,
    },
    atMost("429s from the upstream", count429s(upstream), 0),
  ];
}
