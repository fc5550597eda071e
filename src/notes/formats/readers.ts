// The kinds of file that are read. A new kind is one reader and one row here.
import type { Document } from "../document.ts";
import type { Problem } from "../problem.ts";
import { readCaptions } from "./captions.ts";
import { textOf } from "./encoding.ts";
import { readMarkdown } from "./markdown/read.ts";
import { readPlainText } from "./plain-text.ts";

/** What is malformed is left out of the document, and is a problem. */
export interface Reading {
  document: Document;
  problems: Problem[];
}

/** A kind of file that is read at once. Its reader throws a `LimitError` for too large a file. */
export interface TextFormat {
  ending: RegExp;
  /** Takes text in NFC whose lines end in `\n`. */
  read: (text: string) => Reading;
}

/** A kind of file whose library is loaded when the first such file is met. Its reader may also throw a `FileError`. */
export interface LibraryFormat {
  ending: RegExp;
  /** Gives undefined for a file that turns out to be no note. */
  decode: (bytes: Buffer) => Promise<Reading | undefined>;
  /** Whether it may hold pictures, and so be larger than text. */
  isBinary?: boolean;
  /** Whether most files with this ending are no notes, so that one which cannot be read draws no warning. */
  isSeldomNote?: boolean;
}

export const MARKDOWN: TextFormat = { ending: /\.(?:md|markdown)$/i, read: readMarkdown };
export const CAPTIONS: TextFormat = { ending: /\.(?:vtt|srt)$/i, read: readCaptions };

const FORMATS: (TextFormat | LibraryFormat)[] = [
  MARKDOWN,
  CAPTIONS,
  { ending: /\.txt$/i, read: readPlainText },
  { ending: /\.html?$/i, decode: async (bytes) => (await import("./html.ts")).readHtml(textOf(bytes)) },
  { ending: /\.docx$/i, decode: async (bytes) => (await import("./word.ts")).readWord(bytes), isBinary: true },
  { ending: /\.pdf$/i, decode: async (bytes) => (await import("./pdf/read.ts")).readPdf(bytes), isBinary: true },
  {
    ending: /\.json$/i,
    decode: async (bytes) => {
      const text = textOf(bytes);
      return /"(?:segments|transcription)"/.test(text) ? (await import("./whisper.ts")).readWhisper(text) : undefined;
    },
    isSeldomNote: true,
  },
];

export function formatOf(path: string): TextFormat | LibraryFormat | undefined {
  return FORMATS.find(({ ending }) => ending.test(path));
}

export function libraryFormatOf(path: string): LibraryFormat | undefined {
  const format = formatOf(path);
  return format && "decode" in format ? format : undefined;
}
