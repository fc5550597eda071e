import { expect, test } from "vitest";
import { codes, startWithTiro } from "../support/gateway.ts";
import { GUEST_KEY, OTHER_KEY } from "../support/upstream.ts";

const ENTITIES = `query ($representations: [_Any!]!) {
  _entities(representations: $representations) { ... on WikiPage { name } ... on Workspace { name } }
}`;
const page = (guid: unknown, workspaceGuid: unknown = "ws_main") => ({ __typename: "WikiPage", workspaceGuid, guid });
const [A, B] = [{ name: "Hiring 1" }, { name: "Budget 2" }];

test("entities keep their order; a missing page is null, a gated one an error, and a repeated one is fetched once", async () => {
  const { ask, upstream } = await startWithTiro();
  const representations = [page("p2"), page("gone"), page("p1"), page("p2"), page("p1", "ws_lite")];
  const result = await ask(ENTITIES, { representations });
  expect(result.data._entities).toEqual([B, null, A, B, null]);
  expect(codes(result)).toEqual(["WIKI_PLAN_REQUIRED at _entities.4"]);
  expect(upstream.calls.flatMap(({ url }) => url.match(/p2\b/g) ?? [])).toHaveLength(1);
});

test("a hundred pages take a few calls", async () => {
  const { ask, upstream } = await startWithTiro({}, { wiki: 400 });
  const pages = [...upstream.wiki.pages.values()].slice(0, 100);
  const { data, extensions } = await ask(ENTITIES, { representations: pages.map(({ guid }) => page(guid)) });
  expect(data._entities).toEqual(pages.map(({ name }) => ({ name })));
  expect(extensions.cost.upstreamCalls).toBeLessThanOrEqual(10);
});

test.each([
  [{ __typename: "WikiPage" }, "BAD_USER_INPUT"],
  [{ __typename: "WikiPage", guid: "p1" }, "BAD_USER_INPUT"],
  [{ __typename: "Workspace" }, "BAD_USER_INPUT"],
  [{ __typename: "Ticket", id: "1" }, "BAD_USER_INPUT"],
  [{ __typename: "Mention", guid: "m1" }, "BAD_USER_INPUT"],
  [{ guid: "p1" }, "BAD_USER_INPUT"],
  ["p1", "BAD_USER_INPUT"],
  [page(null), "BAD_USER_INPUT"],
  [page(".."), "BAD_USER_INPUT"],
  [page("p1", ""), "BAD_USER_INPUT"],
  [page("p1", "ws_other"), "FORBIDDEN"],
  [{ __typename: "Workspace", guid: "ws_other" }, "FORBIDDEN"],
])("%j fails alone, with %s", async (representation, code) => {
  const { ask } = await startWithTiro();
  const result = await ask(ENTITIES, {
    representations: [page("p1"), representation, { __typename: "Workspace", guid: "ws_lite" }],
  });
  expect(result.data._entities).toEqual([A, null, { name: "Lite" }]);
  expect(codes(result)).toEqual([`${code} at _entities.1`]);
});

test("a page that fails upstream is an error, not a plain null", async () => {
  const { ask, upstream } = await startWithTiro();
  upstream.intercept = ({ url }, reply) => url.includes("p1") && Object.assign(reply, { status: 500 });
  expect(codes(await ask(ENTITIES, { representations: [page("p1")] }))).toEqual([
    "UPSTREAM_UNAVAILABLE at _entities.0",
  ]);
});

test("a representation's other fields never become the page's", async () => {
  const { ask } = await startWithTiro();
  const { data } = await ask(ENTITIES, { representations: [{ ...page("p1"), name: "Sent" }] });
  expect(data._entities).toEqual([A]);
});

test("under --passthrough, _service is open and entities need the caller's own key", async () => {
  const { ask } = await startWithTiro({ access: "passthrough" });
  expect((await ask("{ _service { sdl } }")).data._service.sdl).toContain('@key(fields: "workspaceGuid guid")');
  const askAs = (key: string) => ask(ENTITIES, { representations: [page("p1")] }, { authorization: `Bearer ${key}` });
  expect((await askAs(GUEST_KEY)).data._entities).toEqual([A]);
  expect(codes(await askAs(OTHER_KEY))).toEqual(["FORBIDDEN at _entities.0"]);
  expect(codes(await askAs(""))).toEqual(["UNAUTHENTICATED at _entities.0"]);
});
