import fc from "fast-check";
import { expect, test } from "vitest";
import { isWikiError } from "../../src/errors.ts";
import { retryAfterMs } from "../../src/sources/tiro/rest/retry-after.ts";
import { startWithTiro } from "../support/gateway.ts";

const NOW = Date.parse("2026-01-01T00:00:00Z");

test("any Retry-After gives a wait of at most an hour, or none", () => {
  const header = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.double().map(String),
    fc.date().map((date) => date.toUTCString()),
    fc.string().map((text) => `Mon, ${text} GMT`),
  );
  const isSound = (ms: number | undefined) => ms === undefined || (ms > 0 && ms <= 3_600_000);
  fc.assert(
    fc.property(header, (text) => void expect(retryAfterMs(text, NOW)).toSatisfy(isSound)),
    { seed: 1, numRuns: 2000 },
  );
});

test("Retry-After means the same in seconds and as a date", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 3600 }), (seconds) => {
      expect(retryAfterMs(`${seconds}`, NOW)).toBe(seconds * 1000);
      expect(retryAfterMs(new Date(NOW + seconds * 1000).toUTCString(), NOW)).toBe(seconds * 1000);
    }),
    { seed: 1 },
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
  await fc.assert(
    fc.asyncProperty(plans, async (plan) => {
      // Most runs must get past the list of workspaces and the default.
      const damages = plan[0] && plan[1] && plan[2] ? [...plan] : [null, null, ...plan];
      upstream.intercept = (_, reply) => {
        const next = damages.shift();
        if (!next) return;
        const places = [[reply, "body"], ...placesIn(reply.body)];
        const [parent, key] = places[next.place % places.length];
        parent[key] = next.value;
        reply.status = next.status;
      };
      const { errors = [] } = await ask(EVERY_ROUTE);
      expect(errors.filter((error) => !isWikiError(error))).toEqual([]);
    }),
    { seed: 1, numRuns: 150, endOnFailure: true },
  );
  expect(logs.filter(({ level }) => level === "error")).toEqual([]);
});
