// The kinds of file that are read. A new kind is one reader and one row here.
import type { Document } from "../document.ts";
import type { Problem } from "../problem.ts";
import { readCaptions } from "./captions.ts";
import { readMarkdown } from "./markdown/read.ts";

/** What is malformed is left out of the document, and is a problem. */
export interface Reading {
  document: Document;
  problems: Problem[];
}

export interface Format {
  ending: RegExp;
  /** Takes text in NFC whose lines end in `\n`. Throws a `LimitError` for too large a file. */
  read: (text: string) => Reading;
  /** Whether such a file is nothing but what was said. */
  isTranscript: boolean;
}

export const MARKDOWN: Format = { ending: /\.(?:md|markdown)$/i, read: readMarkdown, isTranscript: false };

const FORMATS: Format[] = [MARKDOWN, { ending: /\.(?:vtt|srt)$/i, read: readCaptions, isTranscript: true }];

export function formatOf(path: string): Format | undefined {
  return FORMATS.find(({ ending }) => ending.test(path));
}
