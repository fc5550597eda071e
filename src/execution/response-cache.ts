import { Request as LightRequest, Response as LightResponse } from "@whatwg-node/fetch";
import { LRUCache } from "lru-cache";
import type { Registry } from "../operations/registry.ts";
import { sha256 } from "../primitives/sha256.ts";
import type { OperationContext, RequestContext } from "./context.ts";
import { isLargeReply } from "./large-reply.ts";
import type { Report } from "./observer.ts";
import type { Handler } from "./pipeline.ts";
import type { Reporter } from "./reporter.ts";

const MAX_BYTES = 16 * 2 ** 20;
const MAX_REQUEST_BYTES = 32 * 2 ** 10;
/** What an entry takes beside its key and body. Its `isCurrent` may keep objects of the first request alive. */
const ENTRY_BYTES = 8000;
const SEEN_CHARACTERS = 1_000_000;

interface Entry {
  status: number;
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer> | null;
  report: Report;
  /** True while running the operation again would give the same reply. */
  isCurrent(): boolean;
  isStillRegistered?: () => boolean;
}

/**
 * Puts a cache of whole replies before one schema's pipeline. An entry has no TTL: it is served only while all that
 * its operation read is unchanged and may still be served, so the cache adds no staleness.
 */
export function withResponseCache(answer: Handler, persisted: Registry, reporter: Reporter): Handler {
  const entries = new LRUCache<string, Entry>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ body }, key) => ENTRY_BYTES + 2 * key.length + (body?.length ?? 0),
  });

  // Keeping the reply to every request that never comes again would slow them all, and crowd out those that do.
  const seen = new LRUCache<string, true>({ maxSize: SEEN_CHARACTERS, sizeCalculation: (_, key) => key.length });

  return async (request, context: OperationContext) => {
    if (context.readsThrough || !isSmall(request)) return answer(request, context);
    const body = request.method === "POST" ? await request.text() : undefined;
    const key = `${persisted.revision} ${keyOf(request, context)}${body ?? ""}`;
    const entry = entries.get(key);
    if (entry?.isCurrent() && entry.isStillRegistered?.() !== false) {
      reporter.repeated(context, entry.report);
      return new LightResponse(entry.body, { status: entry.status, headers: { ...entry.headers } });
    }
    const isRepeat = entries.delete(key) || seen.has(key);
    seen.set(key, true);

    const reply = await answer(body === undefined ? request : withBody(request, body), context);
    const { report, isResultCurrent, isStillRegistered } = context;
    // A reply tells how many calls it cost, and a hit costs none.
    if (isRepeat && isResultCurrent && report?.outcome === "ok" && report.upstreamCalls === 0 && isCacheable(reply)) {
      entries.set(key, {
        status: reply.status,
        headers: Object.fromEntries(reply.headers),
        // Yoga's response can be read twice.
        body: reply.status === 304 ? null : Buffer.from(await reply.text()),
        report,
        isCurrent: isResultCurrent,
        isStillRegistered,
      });
    }
    return reply;
  };
}

/** A request whose body can be read again. Yoga's own class allows that already. */
function withBody(request: Request, body: string): Request {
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

function isCacheable(reply: Response): boolean {
  return (
    reply.status === 304 ||
    (/^application\/\S*json/.test(reply.headers.get("content-type") ?? "") && !isLargeReply(reply))
  );
}
