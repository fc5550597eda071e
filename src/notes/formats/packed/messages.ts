import type { FileError } from "../../problem.ts";
import type { Reading } from "../readers.ts";

export interface PackedFile {
  format: "word" | "pdf";
  bytes: Uint8Array;
}

/** An error loses its class between threads, so a file that is skipped is told as data. */
export type Answer = { reading: Reading } | { skipped: Pick<FileError, "kind" | "message"> };

/** The worker's exit code once a PDF's stream has passed its limit. */
export const STREAM_TOO_LARGE = 70;
