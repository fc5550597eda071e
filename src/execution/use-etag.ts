import type { ExecutionResult } from "graphql";
import { isAsyncIterable, type Plugin } from "graphql-yoga";
import { sha256 } from "../primitives/sha256.ts";

/** Lets a browser, and nothing shared, keep a GET's reply and ask whether its data still holds. */
export function useEtag(): Plugin {
  return {
    onResultProcess({ request, result, setResult, setResultProcessor }): void {
      if (request.method !== "GET" || isAsyncIterable(result)) return;
      const { data, errors, extensions } = result as ExecutionResult;
      // Weak, because the body also holds the cost, which varies.
      const etag = errors ? undefined : `W/"${sha256(JSON.stringify(data)).slice(0, 32)}"`;
      const headers: Record<string, string> = etag
        ? { "cache-control": "private, no-cache", vary: "Authorization, Accept", etag }
        : { "cache-control": "private, no-store" };
      if (etag && matches(request.headers.get("if-none-match"), etag)) {
        setResultProcessor((_, { Response }) => new Response(null, { status: 304, headers }), "*/*");
      } else {
        setResult({ ...result, extensions: { ...extensions, http: { headers } } });
      }
    },
  };
}

function matches(ifNoneMatch: string | null, etag: string): boolean {
  return ifNoneMatch?.split(",").some((tag) => ["*", etag, etag.slice(2)].includes(tag.trim())) ?? false;
}
