import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { FileError } from "../problem.ts";

/** Half of UTF-16 with no byte-order mark is NULs. A few stray ones do no harm. */
const MAX_SHARE_OF_NULS = 0.1;

/** Decodes UTF-8, or UTF-16 with a byte-order mark. Throws a `FileError` for anything else. */
export function textOf(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notUtf8();
  }
  if (text.replaceAll("\0", "").length < (1 - MAX_SHARE_OF_NULS) * text.length) throw notUtf8();
  return text;
}

function notUtf8(): FileError {
  return new FileError("encoding", "it is not UTF-8; save it as UTF-8");
}
