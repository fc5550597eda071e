import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { freePort, spawnRedis } from "../../test/support/redis.ts";
import type { Call, Upstream } from "../../test/support/upstream.ts";
import { seeded, type TestWiki } from "../../test/support/wiki.ts";
import { onCleanUp, temporaryFolder } from "../support/cleanup.ts";
import { clockStepping, keyFor, startGateway } from "../support/programs.ts";
import { walk } from "../support/queries.ts";
import { atMost, count, type Options, type Report, type Row, seconds } from "../support/report.ts";
import type { Server } from "../support/server.ts";
import { count429s, PAGES, startTiro, untilQuiet } from "../support/upstream.ts";
import { wikiWithNotes } from "../support/wiki-with-notes.ts";

const REPLICAS = 4;
/** Calls a minute, for the gateways and the upstream alike. */
const LIMIT = 120_000;
const LATENCY_MS = 2;
/** After a step of the clocks, a listing is due and has not lapsed. So many steps make an hour, and every part grows old. */
const [STEP_MS, STEPS] = [250_000, 14];
const CHANGES_A_STEP = 10;
const WALKS_A_STEP = 8;
const ROUNDS_OF_CHANGES = 10;
const PATIENCE_MS = 600_000;
const SEARCH = '{ workspace(partial: true) { passages(text: "numbers", first: 1) { caveats { code } } } }';

const isCheck = ({ route, query }: Call): boolean => route.startsWith("workspaces") || query.has("since");
const isRead = ({ route }: Call): boolean => /^(pages|notes)\/./.test(route);

/** An upstream and a Redis, both new. */
interface Site {
  upstream: Upstream;
  redis: Redis;
  start(): Server;
}

export async function replicas({ isQuick }: Options): Promise<Report> {
  const pages = isQuick ? 100 : PAGES;
  const site = await newSite(pages);
  const one = await alone(site);
  // The second mostly waits for a lease to end.
  const [memory, takenOver] = await Promise.all([
    changeEveryPage(one.gateway, site, one.bytes),
    newSite(pages).then(takeOver),
  ]);
  const four = await together(await newSite(pages));
  return {
    setting:
      `Replicas on \`--data\` and one real Redis read ${count(pages)} pages and ${count(pages / 2)} notes with summaries. ` +
      `\`--rate-limit\` and the upstream's limit are raised to ${count(LIMIT)}, the latency is ${LATENCY_MS} ms, and calls are ` +
      `counted. Steady use is an hour in ${STEPS} steps of the replicas' clocks, each with ${CHANGES_A_STEP} changed pages ` +
      `and ${WALKS_A_STEP} walks.`,
    rows: [
      ratioRow(`Calls of ${REPLICAS} replicas from nothing, against one's`, four.first, one.first, 1.15),
      atMost("429s", four.refused, 0),
      ...one.newcomer,
      ...takenOver,
      ratioRow(
        `Calls of ${REPLICAS} replicas in steady use, against one's, checks aside`,
        four.steady,
        one.steady,
        1.5,
      ),
      memory,
    ],
  };
}

async function alone(
  site: Site,
): Promise<{ gateway: Server; first: number; bytes: number; newcomer: Row[]; steady: number }> {
  const { upstream, redis } = site;
  const gateway = site.start();
  await untilWhole(gateway);
  await untilQuiet(upstream);
  const [first, bytes] = [upstream.calls.splice(0).length, await bytesIn(redis)];
  const newcomer = await newReplica(site);
  return { gateway, first, bytes, newcomer, steady: await useForAnHour([gateway], upstream) };
}

async function changeEveryPage(gateway: Server, { upstream, redis }: Site, bytesAtFirst: number): Promise<Row> {
  upstream.latencyMs = 0;
  for (let round = 0; round < ROUNDS_OF_CHANGES; round++) {
    for (const { guid, description } of upstream.wiki.pages.values())
      upstream.wiki.touch(guid, { description: `${description?.slice(0, -1)}${round}` });
    await gateway.ask({ query: SEARCH }, { "cache-control": "no-cache" });
    await untilWhole(gateway);
  }
  await untilQuiet(upstream);
  const what = `Bytes in Redis after every page has changed ${ROUNDS_OF_CHANGES} times, against after the first sync`;
  await gateway.stop();
  return ratioRow(what, await bytesIn(redis), bytesAtFirst, 1.2);
}

async function together({ upstream, start }: Site): Promise<{ first: number; steady: number; refused: number }> {
  const all = Array.from({ length: REPLICAS }, start);
  await Promise.all(all.map(untilWhole));
  await untilQuiet(upstream);
  const [first, refused] = [upstream.calls.length, count429s(upstream)];
  const steady = await useForAnHour(all, upstream);
  await Promise.all(all.map((replica) => replica.stop()));
  return { first, steady, refused };
}

async function newReplica({ upstream, start }: Site): Promise<Row[]> {
  const msUntilWhole = async (launch: () => Server): Promise<number> => {
    const [begun, server] = [performance.now(), launch()];
    await untilWhole(server);
    const ms = performance.now() - begun;
    await server.stop();
    return ms;
  };
  const ms = await msUntilWhole(start);
  const folder = folderOf(upstream.wiki);
  const folderMs = await msUntilWhole(() => startGateway({}, ["--notes", folder, "--data", temporaryFolder()]));
  return [
    atMost("Calls of a new replica with an empty disk, to a whole mirror", upstream.calls.length, 25),
    {
      what: "Its time, from launch",
      measured: seconds(ms),
      target: `At most a folder's first load of as much text, ${seconds(folderMs)}`,
      isMet: ms <= folderMs,
    },
  ];
}

async function takeOver({ upstream, start }: Site): Promise<Row[]> {
  const reads = (): string[] => upstream.calls.filter(isRead).map(({ url }) => url);
  /** So many calls are watched before the kill, and as many after it. */
  const stretch = upstream.wiki.pages.size / 4;
  const holder = start();
  await until(() => reads().length > 0);
  // The first sync must still be going on when the other has started.
  upstream.latencyMs = 400;
  const other = start();
  await other.ask({ query: SEARCH });
  upstream.latencyMs = LATENCY_MS;
  const joinedAt = reads().length;
  await until(() => reads().length > joinedAt + stretch);
  if (!(await holdsLease(holder))) throw new Error("The first replica does not hold the lease");
  holder.signal("SIGKILL");
  const killedAt = performance.now();
  await sleep(500);
  const before = reads().length;
  await until(() => reads().length > before);
  const ms = performance.now() - killedAt;
  await until(() => reads().length > before + stretch);
  await other.stop();
  return [
    {
      what: "From killing the holder until another goes on",
      measured: seconds(ms),
      target: "Within 30 s",
      isMet: ms <= 30_000,
    },
    atMost("Calls that are repeated", reads().length - new Set(reads()).size, 50),
  ];
}

/** Gives the calls that it cost, other than checks. */
async function useForAnHour(all: Server[], upstream: Upstream): Promise<number> {
  const random = seeded(1);
  const anyPage = (): string => `p${random(upstream.wiki.pages.size)}`;
  upstream.takeRoutes();
  for (let step = 0; step < STEPS; step++) {
    for (let n = 0; n < CHANGES_A_STEP; n++)
      upstream.wiki.mention(upstream.wiki.touch(anyPage()).guid, `News ${step}.`);
    for (const replica of all) replica.signal("SIGUSR2");
    await sleep(50);
    await Promise.all(Array.from({ length: WALKS_A_STEP }, (_, n) => all[n % all.length].data(walk(anyPage()))));
    await untilQuiet(upstream);
    await Promise.all(all.map(untilWhole));
  }
  return upstream.calls.filter((call) => !isCheck(call)).length;
}

async function newSite(pages: number): Promise<Site> {
  const upstream = await startTiro({ wiki: wikiWithNotes(pages), latencyMs: LATENCY_MS, limit: LIMIT });
  const port = await freePort();
  const { child, ready } = spawnRedis(port);
  onCleanUp(() => child.kill("SIGKILL"));
  await ready;
  const redis = new Redis(port, "127.0.0.1").on("error", () => {});
  onCleanUp(() => redis.disconnect());
  const env = { ...keyFor(upstream), ...clockStepping(STEP_MS), REDIS_URL: `redis://127.0.0.1:${port}` };
  const flags = ["--sync", "start", "--rate-limit", `${LIMIT}`];
  return { upstream, redis, start: () => startGateway(env, [...flags, "--data", temporaryFolder()]) };
}

/** The wiki's own keys. The budget's grow with the raised limit. */
async function bytesIn(redis: Redis): Promise<number> {
  const [entries] = await redis.keys("*:entries");
  const keys = await redis.keys(entries.replace(/entries$/, "*"));
  const sizes = await Promise.all(keys.map((key) => redis.memory("USAGE", key, "SAMPLES", 0)));
  return sizes.reduce<number>((sum, size) => sum + (size ?? 0), 0);
}

/** A file for each page, with its links and its mentions, and one for each note, with its summary. */
function folderOf({ pages, notes }: TestWiki): string {
  const folder = temporaryFolder();
  const save = (name: string, blocks: unknown[]): void =>
    writeFileSync(join(folder, `${name}.md`), blocks.join("\n\n"));
  for (const { guid, name, description, links, mentions } of pages.values()) {
    const targets = links.filter((link) => link.sourcePageGuid === guid).map((link) => pages.get(link.targetPageGuid));
    const linked = targets.map((page) => `[[${page?.name}]]`).join(" ");
    save(name, [description, linked, ...mentions.map(({ extractedText }) => extractedText)]);
  }
  for (const { title, paragraphs, summaries } of notes.values())
    save(`${title}`, [...summaries.map(({ content }) => content), ...paragraphs.map(({ text }) => text)]);
  return folder;
}

async function holdsLease(replica: Server): Promise<boolean> {
  const metrics = await fetch(new URL("/metrics", await replica.url));
  return (await metrics.text()).includes('shared_mirrors{role="holder"} 1');
}

/** With its summaries, and with no part that is past `--max-age`. */
function untilWhole(server: Server): Promise<void> {
  type Data = { workspace: { passages: { caveats: unknown[] } } };
  return until(
    async () => (await server.ask<Data>({ query: SEARCH })).data?.workspace?.passages?.caveats.length === 0,
    250,
  );
}

async function until(isDone: () => boolean | Promise<boolean>, pollMs = 20): Promise<void> {
  for (const deadline = performance.now() + PATIENCE_MS; !(await isDone()); await sleep(pollMs))
    if (performance.now() > deadline) throw new Error("The replicas did not get there in ten minutes");
}

function ratioRow(what: string, measured: number, base: number, most: number): Row {
  return {
    what,
    measured: `${(measured / base).toFixed(2)} times: ${count(measured)} and ${count(base)}`,
    target: `At most ${most} times`,
    isMet: measured <= most * base,
  };
}
