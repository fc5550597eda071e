// A check that Tiro never answers must not hold up a whole mirror.
import { expect, test } from "vitest";
import { STATS, startSynced, walk } from "../mirror/synced.ts";
import { skipSeconds } from "../support/clock.ts";
import { codes } from "../support/gateway.ts";

/** About two seconds are expected. This leaves room for a busy machine, and is half of a call's time limit. */
const PATIENCE = { timeout: 5000 };
const QUERIES = [walk("p5"), STATS, "{ workspace { passages(first: 3) { nodes { text } } } }"];
const isCheck = ({ route, query }) => route === "pages" && query.has("since");

async function answersWhile(hangs, options = {}) {
  const { ask, upstream } = await startSynced(10, options);
  const askAll = () => Promise.all(QUERIES.map((query) => ask(query)));
  const before = await askAll();
  upstream.intercept = hangs;
  skipSeconds(20);
  let answers = [];
  askAll().then(
    (all) => (answers = all),
    () => {},
  );
  await expect.poll(() => answers.length, PATIENCE).toBe(QUERIES.length);
  expect(answers.map((answer) => [codes(answer), answer.data])).toEqual(before.map(({ data }) => [[], data]));
  return answers.map(({ extensions }) => extensions.stale?.ageSeconds);
}

test.each([
  ["every check", isCheck],
  ["every call", () => true],
])("while %s hangs, --stale-if-error soon serves the mirror, and says so", async (_, hangs) => {
  const ages = await answersWhile(hangs, { staleIfErrorSeconds: 600 });
  expect(ages).toEqual(QUERIES.map(() => expect.toSatisfy((age) => age >= 20)));
});

test("one check that hangs is soon sent again, and nothing is stale", async () => {
  let checks = 0;
  expect(await answersWhile((call) => isCheck(call) && checks++ === 0)).toEqual(QUERIES.map(() => undefined));
});
