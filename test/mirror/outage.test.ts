import { expect, test } from "vitest";
import { searches } from "../server/requests.ts";
import { skipSeconds } from "../support/clock.ts";
import { KEY, PLAN_GATE } from "../support/upstream.ts";
import { gatewayOn, STATS, startSynced, unlimitedUpstream, walk } from "./synced.ts";

const down = (_, reply) => void Object.assign(reply, { status: 503 });
const distinctCodes = (result) => [...new Set(result.errors?.map(({ extensions }) => extensions.code))];
const lines = (logs) =>
  logs.filter(({ level }) => level !== "debug").map(({ level, message }) => `${level}: ${message}`);

test("an outage costs a few probes, is logged at both ends, and is over with the first answer", async () => {
  const { ask, upstream, logs } = await gatewayOn(await unlimitedUpstream());
  const { data } = await ask(walk("p5"));
  upstream.intercept = down;
  await ask(searches(8));
  skipSeconds(11);
  upstream.takeRoutes();
  for (let round = 0; round < 5; round++) {
    const results = await Promise.all(Array.from({ length: 8 }, (_, n) => ask(walk(`p${n}`))));
    expect([...new Set(results.flatMap(distinctCodes))]).toEqual(["UPSTREAM_UNAVAILABLE"]);
    skipSeconds(3);
  }
  expect(upstream.takeRoutes().length).toBeLessThanOrEqual(7);

  upstream.intercept = undefined;
  await expect.poll(async () => (await ask(walk("p5"))).data, { timeout: 10_000 }).toEqual(data);
  expect(lines(logs)).toEqual([expect.stringMatching(/^warn: Tiro is not answering/), "info: Tiro is answering again"]);
});

test("after three calls have timed out, the next fail without being sent", async () => {
  const { ask, upstream } = await gatewayOn(await unlimitedUpstream());
  await ask(walk("p5"));
  const hanging = [];
  upstream.intercept = (_, __, response) => !!hanging.push(response);
  const stuck = ask(searches(3));
  await expect.poll(() => hanging.length).toBe(3);
  skipSeconds(10.5);
  for (const response of hanging) response.destroy();
  expect(distinctCodes(await stuck)).toEqual(["UPSTREAM_UNAVAILABLE"]);
  expect([distinctCodes(await ask(walk("p5"))), hanging.length]).toEqual([["UPSTREAM_UNAVAILABLE"], 3]);
});

test("--stale-if-error serves the mirror for that long, and says how old it is", async () => {
  const { ask, upstream } = await startSynced(60, { staleIfErrorSeconds: 600 });
  const queries = [walk("p5"), STATS];
  const before = await Promise.all(queries.map(async (query) => (await ask(query)).data));
  upstream.intercept = down;
  for (const [skip, age] of [
    [20, 20],
    [400, 420],
  ]) {
    skipSeconds(skip);
    for (const [index, query] of queries.entries()) {
      expect(await ask(query)).toMatchObject({
        data: before[index],
        extensions: { stale: { ageSeconds: expect.closeTo(age, -1.5) } },
      });
    }
  }
  skipSeconds(200);
  expect(distinctCodes(await ask(walk("p5")))).toEqual(["UPSTREAM_UNAVAILABLE"]);
});

test.each([
  ["UNAUTHENTICATED", (upstream) => upstream.keys.delete(KEY)],
  ["WIKI_PLAN_REQUIRED", (upstream) => Object.assign(upstream.workspaces.ws_main, { gate: PLAN_GATE })],
  ["FORBIDDEN", (upstream) => upstream.keys.set(KEY, { reach: ["ws_off"] })],
])("--stale-if-error serves nothing through %s, nor through an outage after it", async (code, refuse) => {
  const { ask, upstream } = await startSynced(60, { staleIfErrorSeconds: 600 });
  refuse(upstream);
  skipSeconds(11);
  expect(distinctCodes(await ask(walk("p5")))).toEqual([code]);
  upstream.intercept = down;
  skipSeconds(11);
  expect((await ask(walk("p5"))).data.workspace?.page ?? null).toBeNull();
});

test("a whole-wiki field names an outage as one", async () => {
  const { ask, upstream } = await startSynced();
  upstream.intercept = down;
  skipSeconds(301);
  expect(distinctCodes(await ask(STATS))).toEqual(["UPSTREAM_UNAVAILABLE"]);
});
