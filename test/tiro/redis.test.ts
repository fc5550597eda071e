import { once } from "node:events";
import { createServer } from "node:tls";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { bearer, PAGE, searches } from "../server/requests.ts";
import { runCli } from "../support/cli.ts";
import { skipSeconds } from "../support/clock.ts";
import { codes, startGateway, startWithTiro } from "../support/gateway.ts";
import { findProgram } from "../support/programs.ts";
import { freePort, spawnRedis } from "../support/redis.ts";
import { KEY, OTHER_KEY } from "../support/upstream.ts";
import { hurryTimers } from "./timers.ts";

const program = findProgram("Redis");
const EVENTUALLY = { timeout: 15_000, interval: 50 };

/** The heartbeat, and the pause before reconnecting. */
const hurryRecovery = () => hurryTimers(/rest\/redis-window|ioredis.*event_handler/);

async function startRedis(port: number, ...args: string[]) {
  const { child, ready } = spawnRedis(port, args);
  onTestFinished(() => void child.kill("SIGKILL"));
  await ready;
  return child;
}

function adminOf(port: number) {
  const redis = new Redis(port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => redis.disconnect());
  return redis;
}

/** Two replicas that hold one key. */
async function startReplicas(port: number, limit = 600, more = {}) {
  const options = { redisUrl: `redis://127.0.0.1:${port}`, rateLimit: limit, ...more };
  const first = await startWithTiro(options, { limit, latencyMs: 5 });
  const another = (key: string) => startGateway({ ...options, apiKeys: [key], apiUrl: first.upstream.url });
  return { upstream: first.upstream, first, second: await another(KEY), another };
}

async function entriesIn(port: number) {
  const redis = new Redis(port, "127.0.0.1");
  const names = await redis.keys("*");
  const read = async (name: string) => ({
    name,
    ttl: await redis.pttl(name),
    value: (await redis.type(name)) === "zset" ? await redis.zrange(name, "0", "-1") : await redis.get(name),
  });
  return Promise.all(names.map(read)).finally(() => redis.disconnect());
}

const callsIn = async (port: number) => (await entriesIn(port)).find(({ name }) => name.endsWith(":calls"))?.value;
const statusesOf = ({ calls }) => [...new Set(calls.map(({ status }) => status))];
const notices = ({ logs }) => logs.filter(({ message }) => message.startsWith("Redis")).map(({ level }) => level);

describe.skipIf(!program)("replicas on one Redis", () => {
  test("draw no 429 when pressed past the limit, and leave only counts there", async () => {
    const port = await freePort();
    await startRedis(port);
    const { upstream, first, second } = await startReplicas(port, 90, { sharedMirror: false });
    const results = await Promise.all([first.ask(searches(100, "Renewal")), second.ask(searches(100, "Budget"))]);
    for (const { errors } of results) expect(errors[0].extensions.code).toBe("RATE_LIMITED");
    expect(new Set(upstream.calls.map(({ status }) => status))).toEqual(new Set([200]));
    expect(upstream.calls.length).toBeGreaterThan(60);

    const entries = await entriesIn(port);
    expect(entries.find(({ name }) => name.endsWith(":calls"))?.value).toHaveLength(upstream.calls.length);
    expect(entries.filter(({ ttl }) => ttl < 0)).toEqual([]);
    expect(JSON.stringify(entries)).not.toMatch(/owner|s3cret|Renewal|Budget|ws_main/);
  });

  test("give one caller at most half of the budget between them", async () => {
    const port = await freePort();
    await startRedis(port);
    const tokens = ["greedy", "small"].map((name) => ({ name, token: name }));
    const { upstream, first, second } = await startReplicas(port, 100, { access: { tokens }, sync: "off" });
    for (const { ask } of [first, second]) await ask(searches(60), {}, bearer("greedy"));
    expect(upstream.calls.filter(({ query }) => query.has("q"))).toHaveLength(50);
    expect(codes(await first.ask(searches(10, "small"), {}, bearer("small")))).toEqual([]);
  });

  test("are told of a database that it does not have, and use no other", async () => {
    hurryRecovery();
    const port = await freePort();
    await startRedis(port);
    const gateway = await startWithTiro({ redisUrl: `redis://127.0.0.1:${port}/99` });
    const admin = adminOf(port);
    const connections = async () => Number(/total_connections_received:(\d+)/.exec(await admin.info("stats"))[1]);
    await expect.poll(connections, EVENTUALLY).toBeGreaterThan(6);
    expect(codes(await gateway.ask(PAGE))).toEqual([]);
    expect(gateway.logs.findLast(({ level }) => level === "warn").message).toContain("DB index");
    expect(notices(gateway)).not.toContain("info");
    expect(await entriesIn(port)).toEqual([]);
  });

  test("share a 429's pause, for that key alone", async () => {
    const port = await freePort();
    await startRedis(port);
    const { upstream, first, second, another } = await startReplicas(port);
    upstream.intercept = (_, reply) => Object.assign(reply, { status: 429, headers: { "retry-after": "40" } });
    expect(codes(await first.ask(PAGE))).toEqual(["RATE_LIMITED at workspace"]);
    upstream.intercept = undefined;
    expect(codes(await second.ask(PAGE))).toEqual(["RATE_LIMITED at workspace"]);
    expect(upstream.calls).toHaveLength(1);
    expect(codes(await (await another(OTHER_KEY)).ask(PAGE))).toEqual([]);
  });

  test("start without it, keep their own budgets, say so once for each outage, and recover", async () => {
    hurryRecovery();
    const port = await freePort();
    const { upstream, first, second } = await startReplicas(port, 30, { sharedMirror: false, sync: "off" });
    expect(codes(await first.ask(searches(40))).at(0)).toMatch(/^RATE_LIMITED/);
    expect(upstream.calls.filter(({ status }) => status === 429)).toEqual([]);
    expect(notices(first)).toEqual(["warn"]);

    const redis = await startRedis(port);
    await expect.poll(() => notices(second), EVENTUALLY).toEqual(["warn", "info"]);
    // The other replica's calls during the outage have been reported, and count.
    await expect.poll(() => notices(first), EVENTUALLY).toEqual(["warn", "info"]);
    expect(await callsIn(port)).toHaveLength(upstream.calls.length);
    expect(codes(await second.ask(searches(10))).at(0)).toMatch(/^RATE_LIMITED/);

    redis.kill("SIGKILL");
    await once(redis, "close");
    skipSeconds(62);
    for (const word of ["a", "b"]) expect(codes(await second.ask(searches(2, word)))).toEqual([]);
    expect(notices(second)).toEqual(["warn", "info", "warn"]);
  });

  test("answer while it hangs, and share again once it is back", async () => {
    hurryRecovery();
    const port = await freePort();
    const redis = await startRedis(port);
    const { first } = await startReplicas(port);
    redis.kill("SIGSTOP");
    expect([codes(await first.ask(searches(10))), notices(first)]).toEqual([[], ["warn"]]);
    redis.kill("SIGCONT");
    let round = 0;
    const noticesAfterCall = () => first.ask(searches(1, `round${round++}`)).then(() => notices(first));
    await expect.poll(noticesAfterCall, EVENTUALLY).toEqual(["warn", "info"]);
  });

  test("take no late reply for an outage when the process itself is busy", async () => {
    hurryRecovery();
    const port = await freePort();
    await startRedis(port);
    const { first, second } = await startReplicas(port);
    await first.ask(PAGE);
    const admin = adminOf(port);
    // A replica's next beat is sent, and answered only while this process is blocked.
    await admin.client("PAUSE", 1500, "WRITE");
    await expect.poll(() => admin.info("clients"), EVENTUALLY).toMatch(/blocked_clients:[1-9]/);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2500);
    expect(codes(await first.ask(searches(2)))).toEqual([]);
    expect([notices(first), notices(second)]).toEqual([[], []]);
  });

  test("keep to their shares once it is gone, in that minute and the next", async () => {
    const port = await freePort();
    const redis = await startRedis(port);
    const { upstream, first, second } = await startReplicas(port, 100);
    await first.ask(searches(30));
    await second.ask(searches(5));
    await first.ask(searches(1, "last"));
    redis.kill("SIGKILL");
    await once(redis, "close");

    for (const word of ["this", "next"]) {
      const results = await Promise.all([first, second].map(({ ask }) => ask(searches(100, word))));
      const [busy, quiet] = results.map(({ data }) => Object.values(data.workspace).filter(Boolean).length);
      expect(statusesOf(upstream)).toEqual([200]);
      expect(busy).toBeGreaterThan(quiet);
      expect(quiet).toBeGreaterThan(5);
      skipSeconds(62);
    }
  });

  test("reconnect when it is demoted to a replica", async () => {
    hurryRecovery();
    const [port, primary] = [await freePort(), await freePort()];
    await Promise.all([startRedis(port), startRedis(primary)]);
    const gateway = await startWithTiro({ redisUrl: `redis://127.0.0.1:${port}` });
    const admin = adminOf(port);
    const gatewaysConnection = async () => /^id=(\d+) .* cmd=eval /m.exec(await admin.client("LIST"))?.[1];
    await gateway.ask(PAGE);
    const before = await gatewaysConnection();
    await admin.replicaof("127.0.0.1", primary);
    expect(codes(await gateway.ask(searches(1)))).toEqual([]);
    expect(gateway.logs.find(({ level }) => level === "warn").message).toContain("READONLY");
    await admin.replicaof("NO", "ONE");
    await expect.poll(() => notices(gateway).at(-1), EVENTUALLY).toBe("info");
    expect(Number(await gatewaysConnection())).toBeGreaterThan(Number(before));
  });

  test.each([
    ["refuses the user or the password", ["--requirepass", "right"], ":s3cret@"],
    ["NOPERM", "--user limited on >s3cret ~other:* +@all".split(" "), "limited:s3cret@"],
    ["NOPERM", "--user limited on >s3cret ~* +@all -zadd".split(" "), "limited:s3cret@"],
    ["CLUSTERDOWN", ["--cluster-enabled", "yes"], ""],
  ])("are told that it %s, and so is doctor", async (cause, args, login) => {
    const port = await freePort();
    await startRedis(port, ...args, ...(login ? [] : ["--cluster-port", `${await freePort()}`]));
    const redisUrl = `redis://${login}127.0.0.1:${port}`;
    const { ask, logs, upstream } = await startWithTiro({ redisUrl });
    expect(codes(await ask(PAGE))).toEqual([]);
    expect(logs.filter(({ level }) => level === "warn").at(-1).message).toContain(cause);

    const { code, stdout } = await runCli(["doctor"], {
      TIRO_API_KEY: KEY,
      TIRO_API_URL: upstream.url,
      REDIS_URL: redisUrl,
    });
    expect([code, /^REDIS_URL .*/m.exec(stdout)?.[0]]).toEqual([1, expect.stringContaining(cause)]);
    expect(stdout + JSON.stringify(logs)).not.toContain("s3cret");
  });
});

test("rediss:// names the server in the TLS handshake", async () => {
  const names = [];
  const server = createServer({ SNICallback: (name, done) => done(new Error(`No certificate ${names.push(name)}`)) });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "localhost"), "listening");
  await startWithTiro({ redisUrl: `rediss://localhost:${server.address().port}` });
  await expect.poll(() => names[0], EVENTUALLY).toBe("localhost");
});
