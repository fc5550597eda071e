import fc from "fast-check";
import { expect, test } from "vitest";
import { isWikiError } from "../../src/errors.ts";
import { retryAfterMs } from "../../src/sources/tiro/rest/retry-after.ts";
import { startWithTiro } from "../support/gateway.ts";
import { hurryTimers } from "./timers.ts";

const NOW = Date.parse("2026-01-01T00:00:00Z");
const HOUR_MS = 3_600_000;

test("any Retry-After gives a wait of at most an hour, or none", () => {
  const header = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.double().map(String),
    fc.date().map((date) => date.toUTCString()),
    fc.string().map((text) => `Mon, ${text} GMT`),
  );
  const waits = fc.sample(header, { seed: 1, numRuns: 2000 }).flatMap((text) => retryAfterMs(text, NOW) ?? []);
  expect(waits.filter((ms) => !(ms > 0 && ms <= HOUR_MS))).toEqual([]);
  expect(waits.length).toBeGreaterThan(100);
});

test("Retry-After means the same in seconds and as a date: a time ahead, cut to an hour", () => {
  fc.assert(
    fc.property(fc.oneof(fc.integer({ min: -10, max: 4000 }), fc.integer()), (seconds) => {
      const expected = seconds > 0 ? Math.min(seconds * 1000, HOUR_MS) : undefined;
      expect(retryAfterMs(`${seconds}`, NOW)).toBe(expected);
      expect(retryAfterMs(new Date(NOW + seconds * 1000).toUTCString(), NOW)).toBe(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});

const EVERY_ROUTE = `{ workspace {
  name isWikiEnabled folders { folderId parentId title }
  pages(first: 2, orderBy: RECENTLY_UPDATED) { totalCount nodes { ...Row } }
  search(keyword: "Budget", first: 2) { name relevance }
  seed: graph(limit: 3) { ...Graph }
  expand: graph(mode: EXPAND, pageGuid: "p3", limit: 3) { ...Graph }
  around: graph(mode: AROUND, pageGuid: "p4", limit: 3) { ...Graph }
  links: graph(mode: LINKS, pageGuids: ["p0", "p1", "p2", "p3"]) { ...Graph }
  page(guid: "p5") {
    ...Row aliases
    links { totalCount edges { cursor direction link { id label } node { name } } }
    mentions { totalCount nodes { id text confidence createdAt note { id noteId } } }
  }
} }
fragment Row on WikiPage { id name mentionCount aliasCount incomingLinkCount outgoingLinkCount createdAt updatedAt }
fragment Graph on WikiGraph { truncated mermaid nodes { name mentionCount } edges { id label } }`;

/** Every place in a JSON value, as its parent and its key. */
function placesIn(parent: object): [object, string][] {
  return Object.entries(parent).flatMap(([key, value]) => [
    [parent, key] as [object, string],
    ...(typeof value === "object" && value !== null ? placesIn(value) : []),
  ]);
}

test("any upstream reply gives data or typed errors", async () => {
  hurryTimers(/rest\/client/, { speed: 1000 });
  const { ask, upstream, logs } = await startWithTiro({ freshSeconds: 0, rateLimit: 1e6 }, { wiki: 8, limit: 1e6 });
  const awkward = fc.constantFrom(
    undefined,
    null,
    "",
    "..",
    "\ud800",
    "p5",
    -1,
    0.5,
    2 ** 31,
    2 ** 53,
    [],
    {},
    "0000-01-01T00:00",
  );
  const damage = fc.record({
    status: fc.oneof(
      { weight: 9, arbitrary: fc.constant(200) },
      fc.constantFrom(201, 301, 400, 401, 402, 403, 404, 418),
    ),
    place: fc.noBias(fc.nat()),
    value: fc.oneof({ weight: 3, arbitrary: awkward }, fc.jsonValue({ maxDepth: 2 })),
  });
  const plans = fc.array(fc.option(damage, { freq: 2 }), { minLength: 12, maxLength: 12 });
  const seen = { withData: 0, codes: new Set() };
  await fc.assert(
    fc.asyncProperty(plans, async (plan) => {
      // Most runs must get past the list of workspaces and the default.
      const damages = plan[0] && plan[1] && plan[2] ? [...plan] : [null, null, ...plan];
      // A retry meets the same damage.
      const byUrl = new Map();
      upstream.intercept = ({ url }, reply) => {
        if (!byUrl.has(url)) byUrl.set(url, damages.shift());
        const next = byUrl.get(url);
        if (!next) return;
        const places = [[reply, "body"], ...placesIn(reply.body)];
        const [parent, key] = places[next.place % places.length];
        parent[key] = next.value;
        reply.status = next.status;
      };
      const { data, errors = [] } = await ask(EVERY_ROUTE);
      if (data.workspace?.page?.name) seen.withData++;
      for (const { extensions } of errors) seen.codes.add(extensions.code);
      expect(errors.filter((error) => !isWikiError(error))).toEqual([]);
    }),
    { seed: 1, numRuns: 150, endOnFailure: true },
  );
  expect(seen.withData).toBeGreaterThan(30);
  expect([...seen.codes]).toEqual(expect.arrayContaining(["UPSTREAM_CONTRACT", "FORBIDDEN", "WIKI_PLAN_REQUIRED"]));
  expect(logs.filter(({ level }) => level === "error")).toEqual([]);
});
