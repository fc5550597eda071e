import { expect, test } from "vitest";
import { codes, startWithTiro } from "../support/gateway.ts";

const PAGE_ROUTE = /^pages\/\w+$/;

async function without(route: RegExp, status: number) {
  const started = await startWithTiro();
  started.upstream.intercept = (call, reply) => route.test(call.route) && Object.assign(reply, { status });
  return started;
}

test.each([
  [PAGE_ROUTE, 404],
  [/around/, 404],
  [/around/, 400],
  [/graph\/links/, 404],
])("links and paths are whole although %s answers %i", async (route, status) => {
  const { ask, upstream } = await without(route, status);
  const query = '{ workspace { page(name: "요금 5") { links(first: 200) { nodes { name } } } } }';
  expect((await ask(query)).data.workspace.page.links.nodes).toHaveLength(upstream.wiki.page("p5").links.length);

  await ask("{ workspace { graph { nodes { description } } } }");
  const result = await ask(`{ workspace {
    pages(first: 30) { nodes { links { nodes { guid } } } } path(from: "p40", to: "p50", maxHops: 6) { pages { guid } }
  } }`);
  expect(codes(result)).toEqual([]);
  expect(result.data.workspace.path.pages.length).toBeGreaterThan(1);
  expect((await ask("{ workspace { pages { totalCount } } }")).data.workspace.pages.totalCount).toBe(60);
});

test.each([
  [PAGE_ROUTE, "aliases"],
  [/around/, "neighborhood { truncated }"],
])("a 404 on %s for a page that exists fails %s alone, as a difference", async (route, field) => {
  const { ask } = await without(route, 404);
  const result = await ask(`{ workspace { page(name: "요금 5") { guid failing: ${field} } } }`);
  expect(result.data.workspace.page).toEqual({ guid: "p5", failing: null });
  expect(codes(result)).toEqual(["UPSTREAM_CONTRACT at workspace.page.failing"]);
});
