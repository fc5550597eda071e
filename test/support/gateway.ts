// The gateway from source, on a real socket. Everything here is closed when the test ends.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createServerAdapter } from "@whatwg-node/server";
import { onTestFinished } from "vitest";
import { createGateway, type GatewayOptions } from "../../src/index.ts";
import { KEY, startUpstream, type UpstreamOptions } from "./upstream.ts";

export async function post(url: string, body: object, headers: Record<string, string> = {}) {
  return fetch(`${url}/graphql`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
}

/** With no options it serves the sample. */
export async function startGateway(options: Partial<GatewayOptions> = {}) {
  const logs: { level: string; message: string; fields: object }[] = [];
  const write = (level: string) => (fields: object, message: string) => void logs.push({ level, message, fields });
  const log = { debug: write("debug"), info: write("info"), warn: write("warn"), error: write("error") };
  const gateway = await createGateway({ access: "local", log, ...options });
  const replies = new Set<Promise<Response>>();
  const server = createServer(
    createServerAdapter((request: Request) => {
      const reply = Promise.resolve(gateway.fetch(request)).finally(() => replies.delete(reply));
      replies.add(reply);
      return reply;
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await gateway.close();
  });
  const ask = async (query: string, variables?: object, headers?: Record<string, string>) =>
    (await post(url, { query, variables }, headers)).json();
  /** Waits until the gateway has a reply to each request that has reached it, even where the caller has left. */
  const replied = () => Promise.all(replies);
  return { url, logs, ask, replied, close: gateway.close };
}

/** A gateway that holds `KEY`, before an upstream of its own. */
export async function startWithTiro(options: Partial<GatewayOptions> = {}, upstreamOptions?: UpstreamOptions) {
  const upstream = await startUpstream(upstreamOptions);
  onTestFinished(upstream.close);
  const apiKeys = options.access === "passthrough" ? [] : [KEY];
  return { upstream, ...(await startGateway({ apiKeys, apiUrl: upstream.url, ...options })) };
}

/** Each error's code, with its path where it has one. */
export function codes({ errors = [] }: { errors?: { path?: unknown[]; extensions: { code: string } }[] }) {
  return errors
    .map(({ path, extensions }) => (path ? `${extensions.code} at ${path.join(".")}` : extensions.code))
    .sort();
}
