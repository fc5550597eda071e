import { expect, test } from "vitest";
import { startGateway } from "../support/gateway.ts";
import { callTool, send } from "./requests.ts";

test("closing disposes of each plugin once, even past one that throws", async () => {
  const disposed: string[] = [];
  const plugins = [
    { onDispose: () => void disposed.push("first") },
    { onDispose: () => Promise.reject(new Error("Broken")) },
    { [Symbol.asyncDispose]: async () => void disposed.push("last") },
  ];
  const { url, close, logs } = await startGateway({ plugins });
  expect((await send(`${url}/subgraph`, {}, { query: "{ __typename }" })).status).toBe(200);
  await Promise.all([close(), close()]);
  expect(disposed).toEqual(["last", "first"]);
  expect(logs.filter(({ level }) => level === "error")).toHaveLength(1);
});

test.each([
  ["No entry", 403, "FORBIDDEN"],
  ['{"reason":"No entry"}', 401, "UNAUTHENTICATED"],
  ["", 502, "INTERNAL_SERVER_ERROR"],
])("a plugin's own reply %j with HTTP %i is the tool error %s", async (body, status, code) => {
  const plugins = [{ onRequest: ({ endResponse }) => endResponse(new Response(body, { status })) }];
  const { url } = await startGateway({ plugins });
  expect(await callTool(url, "list_workspaces")).toMatchObject({ success: false, error_code: code });
});
