// The kinds of file that are read. A new kind is one reader and one row here.
import type { Document } from "../document.ts";
import type { Problem } from "../problem.ts";
import { looksLikeCaptions, readCaptions } from "./captions.ts";
import { textOf } from "./encoding.ts";
import { readMarkdown } from "./markdown/read.ts";
import { readPacked } from "./packed/read.ts";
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
  /** Where most files with this ending are no notes: how one starts. Only such a file is warned of if it cannot be read. */
  opening?: RegExp;
}

export const MARKDOWN: TextFormat = { ending: /\.(?:md|markdown)$/i, read: readMarkdown };
export const CAPTIONS: TextFormat = { ending: /\.(?:vtt|srt)$/i, read: readCaptions };

const FORMATS: (TextFormat | LibraryFormat)[] = [
  MARKDOWN,
  CAPTIONS,
  { ending: /\.txt$/i, read: (text) => (looksLikeCaptions(text) ? readCaptions : readPlainText)(text) },
  { ending: /\.html?$/i, decode: async (bytes) => (await import("./html.ts")).readHtml(textOf(bytes)) },
  { ending: /\.docx$/i, decode: (bytes) => readPacked({ format: "word", bytes }), isBinary: true },
  { ending: /\.pdf$/i, decode: (bytes) => readPacked({ format: "pdf", bytes }), isBinary: true },
  {
    ending: /\.json$/i,
    decode: async (bytes) => {
      const text = textOf(bytes);
      return /"(?:segments|transcription|chunks)"/.test(text)
        ? (await import("./whisper.ts")).readWhisper(text)
        : undefined;
    },
    opening: /^\s*\{\s*"(?:segments|transcription|systeminfo|text)"/,
  },
];

export function formatOf(path: string): TextFormat | LibraryFormat | undefined {
  return FORMATS.find(({ ending }) => ending.test(path));
}

export function libraryFormatOf(path: string): LibraryFormat | undefined {
  const format = formatOf(path);
  return format && "decode" in format ? format : undefined;
}
