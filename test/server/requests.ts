// Requests that `fetch` cannot make, or that several test files need.
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Unlike `fetch`, it sends `Host` as given. */
export async function send(url: string, headers: Record<string, string> = {}, body?: object, method?: string) {
  const sent = request(url, {
    method: method ?? (body ? "POST" : "GET"),
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers },
  });
  const [response] = await once(sent.end(body && JSON.stringify(body)), "response");
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

export const rpc = (method: string, params: object = {}) => ({ jsonrpc: "2.0", id: 1, method, params });

/** A tool's JSON, whether it is a result or an error. */
export async function callTool(url: string, name: string, args: object = {}, headers?: Record<string, string>) {
  const { text } = await send(`${url}/mcp`, headers, rpc("tools/call", { name, arguments: args }));
  return JSON.parse(JSON.parse(/\{.*\}/.exec(text)?.[0] ?? text).result.content[0].text);
}

/** Each series of `/metrics`, less the common prefix, with its value. */
export async function readMetrics(url: string, headers?: Record<string, string>) {
  const { text } = await send(`${url}/metrics`, headers);
  return Object.fromEntries(
    [...text.matchAll(/^tiro_graph_(.+) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
}

/** Holds upstream replies back until a test lets them go. */
export function latch() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

export const times = (count: number, part: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => part(n)).join(" ");

/** Searches that no cache can answer for one another, so each costs one call. */
export const searches = (count: number, word = "w") =>
  `{ workspace { ${times(count, (n) => `s${n}: search(keyword: "${word}${n}") { name }`)} } }`;

export const PAGE = `query ($guid: ID = "p5") { workspace { page(guid: $guid) { description } } }`;
