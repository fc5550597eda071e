import fc from "fast-check";
import { getOperationAST, parse } from "graphql";
import { expect, test } from "vitest";
import { estimate } from "../../src/execution/limits/estimate.ts";
import { Selections } from "../../src/execution/selections.ts";
import { schema } from "../../src/schema/schema.ts";
import { codes } from "../support/gateway.ts";
import { shareGateway } from "../support/shared-gateway.ts";

const { ask } = shareGateway();

function countObjects(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum, inner) => sum + countObjects(inner), Array.isArray(value) ? 0 : 1);
}

/** Mostly small, since a list of the default length makes a large result, which is slow to build. */
const size = (name: string) =>
  fc
    .oneof({ weight: 15, arbitrary: fc.constantFrom("1", "2", "3", "$given") }, fc.constantFrom("$omitted", "null"))
    .map((n) => `${name}: ${n}`);

/** A connection, read through `nodes`, `edges` or both. */
const connection = (field: string, inner: fc.Arbitrary<string>) =>
  fc.tuple(size("first"), inner, fc.nat(2)).map(([first, selection, way]) => {
    const ways = [`nodes { ${selection} }`, `edges { node { ${selection} } } pageInfo { hasNextPage }`];
    return `${field}(${first}) { ${ways[way] ?? ways.join(" ")} }`;
  });

function onPage(depth: number): fc.Arbitrary<string> {
  if (depth === 0) return fc.constantFrom("name", "...Quotes");
  const inner = onPage(depth - 1);
  const field = fc.oneof(connection("links", inner), connection("mentions", fc.constant("note { id } page { name }")));
  return fc
    .tuple(field, fc.option(field), inner)
    .map(([a, b, rest]) => `a${depth}: ${a} ${b ? `... on WikiPage { b${depth}: ${b} }` : ""} ${rest}`);
}

test("the estimate is never below the objects that a query returns from the sample's connections", async () => {
  let answered = 0;
  await fc.assert(
    fc.asyncProperty(connection("pages", onPage(2)), fc.integer({ min: 1, max: 4 }), async (pages, given) => {
      const query = `query ($given: Int, $omitted: Int) {
        workspace { ${pages} last: pages(first: $given) { nodes { ...Quotes links(first: $omitted) { totalCount } } } }
      } fragment Quotes on WikiPage { mentions(first: 2) { nodes { text } } }`;
      const document = parse(query);
      const { objects } = estimate(new Selections(schema, document, { given }), getOperationAST(document));
      const result = await ask(query, { given });
      expect(codes(result)).toEqual(objects > 100_000 ? ["QUERY_TOO_COSTLY"] : []);
      expect(objects).toBeGreaterThanOrEqual(countObjects(result.data) - 1);
      if (result.data) answered++;
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(answered).toBeGreaterThan(40);
});

test("any cursor gives a stretch of its own list, or BAD_USER_INPUT", async () => {
  const query = `query ($after: String) { workspace {
    pages(first: 3, after: $after) { edges { cursor } }
    page(name: "Pricing") { links(first: 3, after: $after) { edges { cursor } } mentions(first: 3, after: $after) { edges { cursor } } }
  } }`;
  const real = JSON.stringify(await ask(query)).match(/(?<="cursor":")[^"]+/g) ?? [];
  expect(real).toHaveLength(9);
  const junk = fc.string({ unit: "binary" });
  const altered = fc
    .tuple(fc.constantFrom(...real), fc.nat(60), junk)
    .map(([cursor, at, text]) => cursor.slice(0, at) + text);
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.constantFrom(...real), altered, junk, fc.base64String()), async (after) => {
      const { errors } = await ask(query, { after });
      const refusal = { code: "BAD_USER_INPUT", argument: "after" };
      expect(errors.map(({ extensions }) => extensions)).toEqual(Array(real.includes(after) ? 2 : 3).fill(refusal));
    }),
    { seed: 1, numRuns: 100 },
  );
});
