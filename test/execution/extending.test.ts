import { buildSchema, GraphQLError } from "graphql";
import { expect, test } from "vitest";
import { RUNS_BEFORE_COMPILING } from "../../src/execution/executor.ts";
import { codes } from "../support/gateway.ts";
import { requestFor, startEngine } from "./in-process.ts";

const query = "query Name { workspace { name } }";

test("a plugin sees every request and operation, and can wrap the run", async () => {
  const seen = [];
  const plugin = {
    onRequest: () => void seen.push("request"),
    onExecute({ executeFn, setExecuteFn }) {
      setExecuteFn(async (args) => ({ ...(await executeFn(args)), extensions: { seen: seen.push("run") } }));
    },
    onResponse: () => void seen.push("response"),
  };
  const { engine, reports } = await startEngine({}, { plugins: [plugin] });
  for (let run = 0; run < 4; run++) {
    expect(await engine.run({ query })).toEqual({
      data: { workspace: { name: "Main" } },
      extensions: { seen: run * 3 + 2 },
    });
  }
  expect(seen).toEqual(Array(4).fill(["request", "run", "response"]).flat());
  expect(reports.at(-1)).toMatchObject({ outcome: "ok", operationName: "Name", workspaces: ["ws_main"] });
});

test("a plugin's validation rule is obeyed, also for a document that has passed before", async () => {
  let isStrict = false;
  const rule = (context) => ({ Field: () => void (isStrict && context.reportError(new GraphQLError("Not today."))) });
  const { engine } = await startEngine({}, { plugins: [{ onValidate: (hook) => hook.addValidationRule(rule) }] });
  expect(codes(await engine.run({ query }))).toEqual([]);
  isStrict = true;
  expect((await engine.run({ query })).errors[0]).toMatchObject({
    message: "Not today.",
    extensions: { code: "GRAPHQL_VALIDATION_FAILED" },
  });
});

test.each([
  [new GraphQLError("Pay first.", { extensions: { code: "PAY" } }), "PAY"],
  [new TypeError("Confidential"), "INTERNAL_SERVER_ERROR"],
])("a plugin's %s reaches the caller as %s", async (error, code) => {
  const { engine } = await startEngine({}, { plugins: [{ onExecute: () => Promise.reject(error) }] });
  expect(codes(await engine.run({ query }))).toEqual([code]);
});

test("a second schema reads the same sources under the same limits, and shares no cache with the first", async () => {
  const other = buildSchema(
    "schema { query: Root } type Root { home: Home homes(first: Int): [Home] } type Home { guid: ID }",
  );
  other.getQueryType().getFields().home.resolve = (_, __, { directory }) => directory.home();
  const { engine } = await startEngine();
  const handlers = [engine.handle, engine.handlerFor(other)];
  const askBoth = (text: string, run?: number) =>
    Promise.all(
      handlers.map(async (handle) => (await handle(requestFor(text, {}, { run }), { requestId: "r" })).json()),
    );
  for (let run = 0; run <= RUNS_BEFORE_COMPILING + 1; run++) {
    expect((await askBoth("{ __typename }", run)).map(({ data }) => data.__typename)).toEqual(["Query", "Root"]);
    const [first, second] = await askBoth("{ home { guid } }", run);
    expect([codes(first), second.data]).toEqual([["GRAPHQL_VALIDATION_FAILED"], { home: { guid: "ws_main" } }]);
  }
  expect(codes((await askBoth("{ homes(first: 200000) { guid } }"))[1])).toEqual(["QUERY_TOO_COSTLY"]);
});
