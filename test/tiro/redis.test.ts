import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { PAGE, searches } from "../server/requests.ts";
import { codes, startGateway, startWithTiro } from "../support/gateway.ts";
import { findProgram } from "../support/programs.ts";
import { KEY, OTHER_KEY } from "../support/upstream.ts";

const program = findProgram("Redis");
const EVENTUALLY = { timeout: 15_000, interval: 200 };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function startRedis(port: number) {
  const child = spawn(program, ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", "--dir", tmpdir()]);
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (text) => {
    output += text;
  });
  await expect.poll(() => output, { timeout: 15_000 }).toContain("Ready to accept connections");
  return child;
}

/** Two replicas that hold one key. */
async function startReplicas(port: number, limit = 600) {
  const options = { redisUrl: `redis://127.0.0.1:${port}`, rateLimit: limit };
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

const notices = ({ logs }) => logs.filter(({ message }) => message.startsWith("Redis")).map(({ level }) => level);

describe.skipIf(!program)("replicas on one Redis", () => {
  test("draw no 429 when pressed past the limit, and leave only counts there", async () => {
    const port = await freePort();
    await startRedis(port);
    const { upstream, first, second } = await startReplicas(port, 90);
    const results = await Promise.all([first.ask(searches(100, "Renewal")), second.ask(searches(100, "Budget"))]);
    for (const { errors } of results) expect(errors[0].extensions.code).toBe("RATE_LIMITED");
    expect(new Set(upstream.calls.map(({ status }) => status))).toEqual(new Set([200]));
    expect(upstream.calls.length).toBeGreaterThan(60);

    const entries = await entriesIn(port);
    expect(entries.find(({ name }) => name.endsWith(":calls"))?.value).toHaveLength(upstream.calls.length);
    expect(entries.filter(({ ttl }) => ttl < 0)).toEqual([]);
    expect(JSON.stringify(entries)).not.toMatch(/owner|s3cret|Renewal|Budget|ws_main/);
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
    const port = await freePort();
    const { upstream, first, second } = await startReplicas(port, 30);
    expect(codes(await first.ask(searches(40))).at(0)).toMatch(/^RATE_LIMITED/);
    expect(upstream.calls.filter(({ status }) => status === 429)).toEqual([]);
    expect(notices(first)).toEqual(["warn"]);

    upstream.limit = 600;
    const redis = await startRedis(port);
    await expect.poll(() => notices(second), EVENTUALLY).toEqual(["warn", "info"]);
    expect(codes(await second.ask(PAGE))).toEqual([]);
    expect((await entriesIn(port))[0]?.value).toHaveLength(3);

    redis.kill("SIGKILL");
    await once(redis, "close");
    for (const word of ["a", "b"]) expect(codes(await second.ask(searches(2, word)))).toEqual([]);
    expect(notices(second)).toEqual(["warn", "info", "warn"]);
  });

  test("answer while it hangs, and share again once it is back", async () => {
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
});
