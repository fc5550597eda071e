import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Dispatcher } from "undici";
import { agentFor } from "../../../config/proxy.ts";
import type { Settings } from "../../../config/settings.ts";
import { WikiError } from "../../../errors.ts";
import { VERSION } from "../../../primitives/version.ts";
import { inCallSpan } from "./call-span.ts";
import type { Reply, Transport } from "./transport.ts";

const CALL_TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 16 * 1024 * 1024;

/** Tiro over HTTP. All keys share its connections. It follows no redirect, so a key goes to `url` and nowhere else. */
export class TiroHttp {
  readonly #agent: Dispatcher;
  readonly #url: URL;
  readonly #prefix: string;

  constructor({ apiUrl, proxy }: Settings) {
    this.#url = new URL(apiUrl);
    this.#prefix = `${this.#url.pathname.replace(/\/+$/, "")}/v1/external`;
    this.#agent = agentFor(this.#url, proxy, MAX_REPLY_BYTES);
  }

  transport(key: string): Transport {
    return {
      get: (path, query, signal, route) =>
        inCallSpan(route, this.#url.hostname, () => this.#get(key, query.size > 0 ? `${path}?${query}` : path, signal)),
    };
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }

  async #get(key: string, target: string, signal: AbortSignal): Promise<Reply> {
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const timer = setTimeout(abort, CALL_TIMEOUT_MS);
    signal.addEventListener("abort", abort);
    try {
      const { statusCode, headers, body } = await this.#agent.request({
        method: "GET",
        origin: this.#url.origin,
        path: this.#prefix + target,
        headers: {
          authorization: `Bearer ${key}`,
          accept: "application/json",
          "accept-encoding": "gzip",
          "user-agent": `tiro-graph/${VERSION}`,
        },
        signal: attempt.signal,
      });
      const text = new TextDecoder().decode(await expand(await body.bytes(), headers["content-encoding"]));
      return {
        status: statusCode,
        body: statusCode === 200 ? parseData(text) : parseJson(text, withoutKey(key)),
        date: headers.date?.toString(),
        retryAfter: headers["retry-after"]?.toString(),
      };
    } catch (error) {
      const code = error instanceof Error && "code" in error ? error.code : undefined;
      if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE" || code === "ERR_BUFFER_TOO_LARGE")
        return { status: 200, body: undefined, isOversized: true };
      if (attempt.signal.aborted) throw unavailable(`Tiro did not answer within ${CALL_TIMEOUT_MS / 1000} seconds.`);
      if (error instanceof WikiError) throw error;
      const proxyStatus = /^Proxy .*?\((\d+)\)/.exec(error instanceof Error ? error.message : "")?.[1];
      if (proxyStatus) throw unavailable(`The proxy refused the connection to Tiro, with HTTP ${proxyStatus}.`);
      throw unavailable(`The connection to Tiro failed${typeof code === "string" ? ` (${code})` : ""}.`);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }
}

/** The limit on a reply's size holds for what it expands to as well. */
async function expand(bytes: Uint8Array, encoding: unknown): Promise<Uint8Array> {
  return encoding === "gzip" ? promisify(gunzip)(bytes, { maxOutputLength: MAX_REPLY_BYTES }) : bytes;
}

function unavailable(message: string): WikiError {
  return new WikiError(message, { code: "UPSTREAM_UNAVAILABLE" });
}

type Reviver = (name: string, value: unknown) => unknown;

/**
 * Some of a refusal's text is passed on to callers, and a server may quote the key or its secret half in it. Strings are
 * searched once they are decoded, since JSON may escape any character.
 */
function withoutKey(key: string): Reviver {
  // A few characters are no secret, and would match ordinary words.
  const secret = /\.(.{6,})/.exec(key)?.[1] ?? key;
  return (_, value) => (typeof value === "string" ? value.replaceAll(key, "[key]").replaceAll(secret, "[key]") : value);
}

function parseData(text: string): unknown {
  const data = parseJson(text);
  if (data === undefined && /^\s*[[{]/.test(text)) throw unavailable("Tiro's reply was cut short.");
  return data;
}

function parseJson(text: string, reviver?: Reviver): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}
