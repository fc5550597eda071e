// Replicas of one key, with a real Redis and an upstream of their own.
import { EventEmitter, once } from "node:events";
import { Redis } from "ioredis";
import { expect, onTestFinished } from "vitest";
import { startGateway } from "../support/gateway.ts";
import { freePort, spawnRedis } from "../support/redis.ts";
import { KEY, startUpstream } from "../support/upstream.ts";
import { TestWiki } from "../support/wiki.ts";

export const EVENTUALLY = { timeout: 20_000, interval: 50 };
export const NO_LIMIT = 100_000;
export const WEBHOOK_SECRET = "a-webhook-s3cret";

/** Note n mentions pages n and n + 1, and has a paragraph that names none, and a summary. */
export function kilnWiki(size = 8) {
  const wiki = new TestWiki();
  for (let n = 0; n < size; n++) wiki.add(`p${n}`, { name: `Kiln ${n}`, aliases: [`Oven ${n}`] });
  for (let n = 1; n < size; n++) {
    wiki.link(`p${n - 1}`, `p${n}`);
    wiki.note(n, Date.parse("2026-03-01") + n * 86_400_000, [
      [`The glaze of batch ${n} ran.`, `p${n - 1}`, `p${n}`],
      [`Glaze ${n} was an aside.`],
    ]);
    wiki.summarize(n, `## Decisions\n\n- Fire batch ${n} again.`);
  }
  return wiki;
}

export async function startRedis() {
  const port = await freePort();
  const admin = new Redis(port, "127.0.0.1", { lazyConnect: true, retryStrategy: () => 50 }).on("error", () => {});
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    admin,
    child: undefined,
    async start() {
      const { child, ready } = spawnRedis(port);
      redis.child = child;
      await ready;
    },
    async stop() {
      redis.child.kill("SIGKILL");
      await once(redis.child, "close");
    },
    /** The full name of the one wiki's key that ends like this. */
    key: async (ending: string) => (await admin.keys(`*:${ending}`))[0],
  };
  onTestFinished(() => {
    admin.disconnect();
    redis.child.kill("SIGKILL");
  });
  await redis.start();
  return redis;
}

const WHOLE = `{ workspace {
  pages(first: 200) { nodes { guid description aliases links { totalCount } mentions { nodes { text } } } }
  passages(first: 200, orderBy: OLDEST) { nodes { id text kind note { title } } }
} }`;

/** All of the wiki, once the replica has it. */
export async function wholeOf({ ask }) {
  const lacks = async () => {
    const { data, errors } = await ask("{ workspace { passages(first: 1) { caveats { code } } } }");
    return errors ?? data.workspace.passages.caveats;
  };
  await expect.poll(lacks, EVENTUALLY).toEqual([]);
  const { data, errors } = await ask(WHOLE);
  expect(errors).toBeUndefined();
  return data.workspace;
}

/** Holds up the replies to the routes that match, until the function that this gives is called. */
export function holdUp(upstream, routes: RegExp) {
  const gate = new EventEmitter().setMaxListeners(0);
  upstream.intercept = ({ route }) => routes.test(route) && once(gate, "open");
  return () => {
    upstream.intercept = undefined;
    gate.emit("open");
  };
}

export async function metricOf({ url }, name: string) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split("\n");
  return Number(lines.find((line) => line.startsWith(`tiro_graph_${name} `))?.split(" ")[1]);
}

/** Its replicas run in this process. */
export async function startFleet(wiki = kilnWiki(), common = {}) {
  const [redis, upstream] = await Promise.all([startRedis(), startUpstream({ wiki, limit: NO_LIMIT, latencyMs: 5 })]);
  onTestFinished(upstream.close);
  const options = { apiKeys: [KEY], apiUrl: upstream.url, redisUrl: redis.url, rateLimit: NO_LIMIT, ...common };
  const start = (more = {}) => startGateway({ wholeNotes: true, webhookSecret: WEBHOOK_SECRET, ...options, ...more });
  const isListing = ({ route, query }) => route === "pages" && !query.has("since") && query.get("limit") !== "1";
  return {
    wiki,
    redis,
    upstream,
    start,
    /** Waits until no replica has work, and so until each has told the others what it has read. */
    settled: () => expect.poll(() => redis.admin.keys("*:lease:*"), EVENTUALLY).toEqual([]),
    /** The routes of the listings and the parts that were read since this was last asked. */
    takeReads: () =>
      upstream.calls
        .splice(0)
        .filter((call) => isListing(call) || /^(pages\/|notes)/.test(call.route))
        .map(({ route }) => route)
        .sort(),
  };
}

/** A fleet whose first replica has read and shared the whole wiki. */
export async function startFilledFleet(wiki = kilnWiki(), common = {}) {
  const fleet = await startFleet(wiki, common);
  const first = await fleet.start();
  const whole = await wholeOf(first);
  await fleet.settled();
  return { ...fleet, first, whole, reads: fleet.takeReads() };
}
