import { Request as LightRequest, Response as LightResponse } from "@whatwg-node/fetch";
import { LRUCache } from "lru-cache";
import type { Registry } from "../operations/registry.ts";
import { sha256 } from "../primitives/sha256.ts";
import type { RequestContext } from "./context.ts";
import { isLarge } from "./large-reply.ts";
import type { Report } from "./observer.ts";
import type { Handler } from "./pipeline.ts";
import type { Reported, Reporter } from "./reporter.ts";
import type { Admitted } from "./runner.ts";
import type { Named } from "./use-persisted.ts";

const MAX_BYTES = 16 * 2 ** 20;
const MAX_REQUEST_BYTES = 32 * 2 ** 10;
/** What an entry takes beside its key and body. Its proof may keep the request that made it. */
const ENTRY_BYTES = 8000;
const SEEN_CHARACTERS = 1_000_000;

interface Entry extends Named {
  status: number;
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer> | null;
  report: Report;
  /** True while running the operation again would give the same reply. */
  holds(): boolean;
}

/**
 * Puts a cache of whole replies before one schema's pipeline. An entry has no lifetime of its own: it is served while
 * the proof from its run holds, so the cache adds no staleness.
 */
export function withResponseCache(answer: Handler, persisted: Registry, reporter: Reporter): Handler {
  const entries = new LRUCache<string, Entry>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ body }, key) => ENTRY_BYTES + 2 * key.length + (body?.length ?? 0),
  });

  // Keeping the reply to every request that never comes again would slow them all, and crowd out those that do.
  const seen = new LRUCache<string, true>({ maxSize: SEEN_CHARACTERS, sizeCalculation: (_, key) => key.length });

  return async (request, context: Reported & Named & Pick<Admitted, "proof">) => {
    if (context.readsThrough || !isSmall(request)) return answer(request, context);
    const body = request.method === "POST" ? await request.text() : undefined;
    const key = `${persisted.revision} ${keyOf(request, context)}${body ?? ""}`;
    const kept = entries.get(key);
    if (kept?.holds() && kept.isStillRegistered?.() !== false) {
      reporter.repeated(context, kept.report);
      return new LightResponse(kept.body, { status: kept.status, headers: { ...kept.headers } });
    }
    const isRepeat = entries.delete(key) || seen.has(key);
    seen.set(key, true);

    const reply = await answer(body === undefined ? request : unread(request, body), context);
    const { report, proof, isStillRegistered } = context;
    // A reply tells how many calls it cost, and a hit costs none.
    if (isRepeat && proof && report?.outcome === "ok" && report.upstreamCalls === 0 && isKeepable(reply)) {
      entries.set(key, {
        status: reply.status,
        headers: Object.fromEntries(reply.headers),
        // Yoga's response can be read twice.
        body: reply.status === 304 ? null : Buffer.from(await reply.text()),
        report,
        holds: proof,
        isStillRegistered,
      });
    }
    return reply;
  };
}

/** The request, once its `body` has been read. Yoga's own kind can be read twice. */
function unread(request: Request, body: string): Request {
  if (request.constructor === LightRequest) return request;
  const { url, method, headers, signal } = request;
  return new LightRequest(url, { method, headers, body, signal });
}

/** A body of unknown length is left to the pipeline, which reads it within a limit. */
function isSmall({ method, headers }: Request): boolean {
  return (
    method === "GET" || (method === "POST" && Number(headers.get("content-length") ?? Infinity) <= MAX_REQUEST_BYTES)
  );
}

/** All but the body that a reply depends on. Callers that read the same sources and workspaces share entries. */
function keyOf({ method, url, headers }: Request, { caller, isPersisted }: RequestContext): string {
  return JSON.stringify([
    caller?.apiKey === undefined ? null : sha256(caller.apiKey),
    caller?.workspaces,
    isPersisted,
    method,
    url,
    headers.get("content-type"),
    headers.get("accept"),
    headers.get("if-none-match"),
  ]);
}

function isKeepable(reply: Response): boolean {
  return (
    reply.status === 304 || (/^application\/\S*json/.test(reply.headers.get("content-type") ?? "") && !isLarge(reply))
  );
}
