import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { sha256 } from "../primitives/sha256.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** Serves content that never changes while the process lives. It is read, hashed and compressed on first use. */
export function staticFile(
  read: () => Promise<string>,
  ownHeaders: Record<string, string>,
): (request: Request) => Promise<Response> {
  let loading: Promise<{ plain: Bytes; gzipped: Bytes; etag: string }> | undefined;
  const load = async (): NonNullable<typeof loading> => {
    const text = await read();
    const plain = Buffer.from(text);
    return { plain, gzipped: await promisify(gzip)(plain), etag: `W/"${sha256(text).slice(0, 32)}"` };
  };

  return async (request) => {
    loading ??= load();
    const { plain, gzipped, etag } = await loading;
    const vary = [ownHeaders.vary, "Accept-Encoding"].filter(Boolean).join(", ");
    const headers = { "cache-control": "no-cache", ...ownHeaders, vary, etag };
    if (request.headers.get("if-none-match")?.includes(etag)) return new Response(null, { status: 304, headers });
    const takesGzip = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i.test(request.headers.get("accept-encoding") ?? "");
    if (!takesGzip) return new Response(plain, { headers });
    return new Response(gzipped, { headers: { ...headers, "content-encoding": "gzip" } });
  };
}
