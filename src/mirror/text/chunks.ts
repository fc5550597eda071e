// How a note is cut into the pieces that a model embeds. A passage alone is often too short to mean anything.
import { hash } from "node:crypto";
import { crc32 } from "node:zlib";
import type { Passage } from "../model.ts";

const MIN_CHARS = 400;
/** Small models read about this much. */
const MAX_CHARS = 1000;

export interface Chunk {
  text: string;
  /** Of its text. */
  hash: string;
  /** The ordinals of its first passage and its last. */
  first: number;
  last: number;
}

/**
 * Where a chunk ends depends on the text there, and not only on what came before. So after an edit the cuts soon fall
 * where they fell, and the later chunks keep their vectors.
 */
export function chunksOf(passages: Passage[]): Chunk[] {
  const chunks: Omit<Chunk, "hash">[] = [];
  let open: Omit<Chunk, "hash"> | undefined;
  for (const { kind, text: whole, ordinal } of passages.filter(({ kind }) => kind !== "PROPERTY")) {
    for (const text of piecesOf(whole)) {
      // By its checksum, about one passage in every MIN_CHARS of text is a place to cut.
      const isGoodStart = kind === "HEADING" || crc32(text) % MIN_CHARS < text.length;
      if (!open || open.text.length + text.length > MAX_CHARS || (isGoodStart && open.text.length >= MIN_CHARS)) {
        open = { text, first: ordinal, last: ordinal };
        chunks.push(open);
      } else Object.assign(open, { text: `${open.text}\n${text}`, last: ordinal });
    }
  }
  return chunks.map((chunk) => ({ ...chunk, hash: hash("sha256", chunk.text, "base64url").slice(0, 16) }));
}

const PIECE = new RegExp(`.{1,${MAX_CHARS}}(?:\\s+|$)|.{${MAX_CHARS}}`, "gsu");

function piecesOf(text: string): string[] {
  return text.length <= MAX_CHARS ? [text] : (text.match(PIECE) ?? []);
}
