import { once } from "node:events";
import { request } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { Metrics } from "../../src/server/metrics.ts";
import { Workspace } from "../../src/wiki/workspace.ts";
import { callTool, send } from "../server/requests.ts";
import { codes, post, startWithTiro } from "../support/gateway.ts";

/** No input is known to cause an unexpected error, so one is planted. Its message imitates a stack frame. */
function plantBug(prototype: object, method: string) {
  const spy = vi.spyOn(prototype, method).mockImplementation(() => {
    throw new TypeError("Confidential\n    at Confidential meeting");
  });
  onTestFinished(() => spy.mockRestore());
}

const errorLines = (logs) => logs.filter(({ level }) => level === "error").map(({ fields }) => fields);

test("an unexpected error is masked at its field, and logged under the request's id without its message", async () => {
  const { url, logs } = await startWithTiro();
  plantBug(Workspace.prototype, "folders");
  const response = await post(url, { query: "{ workspace { guid folders { title } } }" });
  const requestId = response.headers.get("x-request-id");
  const result = await response.json();
  expect(response.status).toBe(200);
  expect(result).toMatchObject({
    data: { workspace: { guid: "ws_main", folders: null } },
    errors: [{ path: ["workspace", "folders"], extensions: { code: "INTERNAL_SERVER_ERROR", requestId } }],
  });
  expect(result.errors[0].message).toContain(requestId);
  expect(errorLines(logs)).toEqual([{ requestId, error: "TypeError", frames: expect.any(Array) }]);
  expect(JSON.stringify([result, logs])).not.toContain("Confidential");
});

test("a tool's unexpected error is masked alike", async () => {
  const { url, logs } = await startWithTiro();
  plantBug(Workspace.prototype, "wiki");
  const result = await callTool(url, "search_wiki", { keyword: "price" });
  expect(result).toMatchObject({ error_code: "INTERNAL_SERVER_ERROR", request_id: errorLines(logs)[0].requestId });
  expect(JSON.stringify(result)).not.toContain("Confidential");
});

test("an unexpected error outside GraphQL is a masked 500", async () => {
  const { url, logs } = await startWithTiro();
  plantBug(Metrics.prototype, "respond");
  const { status, text } = await send(`${url}/metrics`);
  expect(status).toBe(500);
  expect(JSON.parse(text).errors[0].extensions).toEqual({
    code: "INTERNAL_SERVER_ERROR",
    requestId: errorLines(logs)[0].requestId,
  });
  expect(text).not.toContain("Confidential");
});

test("a value that the schema cannot carry is masked, since GraphQL's message would quote it", async () => {
  const { ask, logs } = await startWithTiro();
  const spy = vi.spyOn(Workspace.prototype, "folders").mockReturnValue([{ id: 1, title: { text: "Confidential" } }]);
  onTestFinished(() => spy.mockRestore());
  const result = await ask("{ workspace { folders { title } } }");
  expect(codes(result)).toEqual(["INTERNAL_SERVER_ERROR at workspace.folders.0.title"]);
  expect(JSON.stringify([result, logs])).not.toContain("Confidential");
});

test("a null for a required argument is bad input, however often the operation has run", async () => {
  const { ask } = await startWithTiro();
  const query = 'query ($word: String = "price") { workspace { search(keyword: $word) { name } } }';
  for (let run = 0; run < 30; run++) {
    const { errors } = await ask(query, { word: null });
    expect(errors.map(({ extensions }) => extensions)).toEqual([{ code: "BAD_USER_INPUT", argument: "keyword" }]);
  }
});

test.each(["/graphql", "/mcp"])("a caller who leaves %s halfway through its body is no error", async (path) => {
  const { url, logs, replied } = await startWithTiro();
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const half = request(url + path, { method: "POST", headers: { ...headers, expect: "100-continue" } });
  await once(
    half.on("error", () => {}),
    "continue",
  );
  await new Promise((resolve) => half.write('{"query":', resolve));
  half.destroy();
  await replied();
  expect((await send(`${url}/health`)).status).toBe(200);
  expect(errorLines(logs)).toEqual([]);
});
