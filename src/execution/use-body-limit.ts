import { GraphQLError } from "graphql";
import type { Plugin } from "graphql-yoga";

export const MAX_BODY_BYTES: number = 1024 * 1024;

/** Counts bytes only where no length is declared. Yoga's own limit pipes every body, at a quarter of a warm request's time. */
export function useBodyLimit(): Plugin {
  return {
    onRequestParse({ request, requestParser, setRequestParser, fetchAPI }): void {
      const declared = Number(request.headers.get("content-length") ?? Number.NaN);
      if (declared > MAX_BODY_BYTES) throw tooLarge();
      if (declared >= 0 || !requestParser || request.method !== "POST") return;
      setRequestParser(async ({ url, method, headers, body }) => {
        return requestParser(new fetchAPI.Request(url, { method, headers, body: await readWithinLimit(body) }));
      });
    },
  };
}

async function readWithinLimit(body: Request["body"]): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const reader = body?.getReader();
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    bytes += read.value.byteLength;
    if (bytes > MAX_BODY_BYTES) throw tooLarge();
    chunks.push(read.value);
  }
  return Buffer.concat(chunks);
}

function tooLarge(): GraphQLError {
  const http = { status: 413, headers: { connection: "close" } };
  return new GraphQLError("The request's body is over 1 MB.", {
    extensions: { code: "REQUEST_ENTITY_TOO_LARGE", http },
  });
}
