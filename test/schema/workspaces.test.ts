import { readFileSync } from "node:fs";
import { buildClientSchema, getIntrospectionQuery, isEnumType, isObjectType } from "graphql";
import { expect, test } from "vitest";
import { isGateError, isWikiError } from "../../src/errors.ts";
import { skipSeconds } from "../support/clock.ts";
import { tempFolder } from "../support/files.ts";
import { codes, post, startGateway, startWithTiro } from "../support/gateway.ts";
import { GUEST_KEY, KEY, OTHER_KEY, PLAN_GATE, SWITCH_GATE } from "../support/upstream.ts";

test("one query over an open and two gated workspaces gives HTTP 200, data and two typed errors", async () => {
  const { url } = await startWithTiro();
  const response = await post(url, { query: "{ workspaces { guid pages(first: 1) { nodes { guid } } } }" });
  const { data, errors } = await response.json();
  expect(response.status).toBe(200);
  expect(data.workspaces.map(({ pages }) => pages)).toEqual([null, { nodes: [{ guid: "p0" }] }, null]);
  expect(
    errors.toSorted((a, b) => a.path[1] - b.path[1]).map(({ message, extensions }) => ({ message, ...extensions })),
  ).toEqual(
    Object.entries({ ws_lite: PLAN_GATE, ws_off: SWITCH_GATE }).map(([workspaceGuid, gate]) => ({
      message: gate.message,
      code: gate.error_code,
      workspaceGuid,
      currentPlan: gate.current_plan,
      requiredPlans: gate.required_plans,
      actionUrl: gate.action_url,
      statusCode: 402,
    })),
  );
  expect([
    isGateError(errors[0]),
    isWikiError(errors[0], "NOT_FOUND"),
    isWikiError(new Error()),
    isWikiError(null),
  ]).toEqual([true, false, false, false]);
});

test("wikiGate gives the gate as data, and folders lie outside it", async () => {
  const { ask } = await startWithTiro();
  const { data, errors } = await ask(
    "{ workspaces { isWikiEnabled wikiGate { code actionUrl } folders { folderId parentId } } }",
  );
  expect(errors).toBeUndefined();
  expect(data.workspaces.map(({ isWikiEnabled, wikiGate }) => [isWikiEnabled, wikiGate])).toEqual([
    [false, { code: "WIKI_PLAN_REQUIRED", actionUrl: PLAN_GATE.action_url }],
    [true, null],
    [false, { code: "WIKI_NOT_ACTIVATED", actionUrl: null }],
  ]);
  expect(data.workspaces[0].folders.at(-1)).toEqual({ folderId: 3, parentId: 1 });
});

test("the default is the key's own workspace, or the first listed where it has none", async () => {
  const { ask, upstream } = await startWithTiro({ freshSeconds: 0 });
  expect((await ask("{ workspace { guid } }")).data.workspace.guid).toBe("ws_main");
  upstream.keys.set(KEY, { reach: ["ws_off", "ws_main"] });
  expect((await ask("{ workspace { guid } }")).data.workspace.guid).toBe("ws_off");
  expect(codes(await ask('{ a: workspace(guid: "ws_other") { guid } b: workspace(guid: "none") { guid } }'))).toEqual([
    "FORBIDDEN at a",
    "FORBIDDEN at b",
  ]);
});

test("keys come before folders, and pages that share a guid keep their own ids and data", async () => {
  const notes = [tempFolder({ "Topic.md": "A topic." }, "Vault")];
  const { ask } = await startWithTiro({ apiKeys: [GUEST_KEY, OTHER_KEY], notes });
  const { workspaces } = (await ask("{ workspaces { name pages(first: 1) { nodes { id guid mentionCount } } } }")).data;
  expect(workspaces.map(({ name }) => name)).toEqual(["Main", "Other", "Vault"]);
  const [main, other] = workspaces.map(({ pages }) => pages.nodes[0]);
  expect(main.guid).toBe(other.guid);
  expect(main.id).not.toBe(other.id);
});

test("a failing source costs only its own workspaces, and none of them moves to another key", async () => {
  const { ask, upstream } = await startWithTiro({ apiKeys: [KEY, GUEST_KEY, OTHER_KEY] });
  const query = `{
    workspaces { guid }
    home: workspace { page(guid: "p0") { guid } }
    main: workspace(guid: "ws_main") { page(guid: "p0") { guid } }
    other: workspace(guid: "ws_other") { page(guid: "p0") { guid } }
    unknown: workspace(guid: "none") { guid }
  }`;
  expect(codes(await ask(query))).toEqual(["FORBIDDEN at unknown"]);
  upstream.keys.delete(KEY);
  skipSeconds(301);
  const result = await ask(query);
  expect(result.data).toMatchObject({ workspaces: [null, { guid: "ws_other" }], other: { page: { guid: "p0" } } });
  expect(codes(result)).toEqual(
    ["home", "main.page", "unknown", "workspaces.0"].map((path) => `UNAUTHENTICATED at ${path}`),
  );
});

test("a silent source holds up the others only until it is known to be silent", async () => {
  const { ask, upstream } = await startWithTiro({ apiKeys: [KEY, OTHER_KEY], timeoutSeconds: 8 });
  await ask("{ workspaces { guid } }");
  skipSeconds(301);
  upstream.intercept = ({ key }) => key === KEY;
  for (const _ of [1, 2]) {
    const result = await ask('{ workspaces { page(guid: "p1") { guid } } workspace(guid: "ws_other") { name } }');
    expect(result.data).toEqual({ workspaces: [null, { page: { guid: "p1" } }], workspace: { name: "Other" } });
    expect(codes(result)).toEqual(["UPSTREAM_UNAVAILABLE at workspaces.0"]);
  }
});

test("the README's query gives the README's result on the sample", async () => {
  const readme = readFileSync("README.md", "utf8");
  const [query, result] = ["graphql", "json"].map(
    (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(readme)?.[1] ?? "",
  );
  const { ask } = await startGateway();
  expect((await ask(query)).data).toEqual(JSON.parse(result).data);
});

test("every type, field, argument and value has a description", async () => {
  const { ask } = await startGateway();
  const types = Object.values(buildClientSchema((await ask(getIntrospectionQuery())).data).getTypeMap());
  const isOwn = ({ name }: { name: string }) => !name.startsWith("_");
  const parts = types.filter(isOwn).flatMap((type) => {
    const fields = isObjectType(type) ? Object.values(type.getFields()).filter(isOwn) : [];
    return [type, ...fields, ...fields.flatMap(({ args }) => args), ...(isEnumType(type) ? type.getValues() : [])];
  });
  expect(parts.length).toBeGreaterThan(150);
  expect(parts.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});
