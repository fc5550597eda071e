// Real MCP clients of both generations. Each is closed when the test ends.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioV1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as HttpV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished } from "vitest";
import type { GatewayOptions } from "../../src/index.ts";
import { cleanEnv } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { startWithTiro } from "../support/gateway.ts";
import type { UpstreamOptions } from "../support/upstream.ts";

const INFO = { name: "test", version: "1" };
const V2 = { Http: StreamableHTTPClientTransport, Stdio: StdioClientTransport };

export const CLIENTS = {
  v1: { create: () => new ClientV1(INFO), Http: HttpV1, Stdio: StdioV1 },
  "v2 in 2025": { create: () => new Client(INFO), ...V2 },
  "v2 in 2026": { create: () => new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }), ...V2 },
};

type Target = { url: string; headers?: Record<string, string> } | { args: string[]; env?: Record<string, string> };

/** It lists the tools first, after which a client checks every result against its tool's `outputSchema`. */
export async function connect(target: Target, generation: keyof typeof CLIENTS = "v1") {
  const { create, Http, Stdio } = CLIENTS[generation];
  const client = create();
  onTestFinished(() => client.close());
  await client.connect(
    "url" in target
      ? new Http(new URL(`${target.url}/mcp`), { requestInit: { headers: target.headers } })
      : new Stdio({ command: process.execPath, args: target.args, env: cleanEnv(target.env), stderr: "ignore" }),
  );
  const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]));

  /** The result or the error's envelope, once it is seen to be in the form that its kind must have. */
  async function call(name: string, given?: Record<string, unknown>) {
    const { content, structuredContent, isError = false } = await client.callTool({ name, arguments: given });
    const value = JSON.parse(content[0].text);
    expect(content).toEqual([{ type: "text", text: JSON.stringify(value) }]);
    expect(isError).toBe(value.success === false);
    expect(structuredContent).toEqual(isError ? undefined : value);
    return value;
  }
  return { client, tools, call };
}

/** A client of a gateway before the test upstream, which also has the operations in `graphql`. */
export async function startAgent(graphql = "", options: Partial<GatewayOptions> = {}, upstream?: UpstreamOptions) {
  const operations = graphql ? [tempFolder({ "tools.graphql": graphql })] : [];
  const gateway = await startWithTiro({ operations, ...options }, upstream);
  return { ...gateway, ...(await connect(gateway)) };
}
