import { hash } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { textOf } from "../../../notes/formats/encoding.ts";
import { libraryFormatOf } from "../../../notes/formats/readers.ts";
import { LIMITS, LimitError } from "../../../notes/limits.ts";
import type { Rules } from "../../../notes/note.ts";
import { type Note, noteOf, parseNote } from "../../../notes/note.ts";
import { FileError, type Problem } from "../../../notes/problem.ts";
import { causeOf } from "../warnings.ts";
import type { NoteFile } from "./list-files.ts";

/** A file that was skipped has no note. One that is no note has no problem either. */
export interface Outcome {
  note?: Note;
  problems: Problem[];
}

export interface ReadOptions extends Rules {
  /** That of the served folder. */
  name: string;
}

export function readText({ location }: NoteFile): string {
  return textOf(readFileSync(location));
}

/** Whether only `readAnyNote` can read the file. */
export function needsLibrary({ path }: NoteFile): boolean {
  return libraryFormatOf(path) !== undefined;
}

/** For a file that needs no library. */
export function readNote(file: NoteFile, options: ReadOptions): Outcome {
  try {
    checkSize(file, LIMITS.bytes);
    return parseNote(file.path, readText(file), file.modifiedAt, options.name, options);
  } catch (error) {
    return { problems: [problemOf(error)] };
  }
}

export async function readAnyNote(file: NoteFile, options: ReadOptions): Promise<Outcome> {
  const { path, location, modifiedAt: fileTime } = file;
  const format = libraryFormatOf(path);
  if (!format) return readNote(file, options);
  try {
    checkSize(file, format.isBinary ? LIMITS.binaryBytes : LIMITS.bytes);
    const bytes = readFileSync(location);
    const read = await format.decode(bytes);
    if (!read) return { problems: [] };
    const digest = hash("sha1", bytes, "base64");
    const { note, problems } = noteOf(read.document, { path, rootName: options.name, fileTime, digest }, options);
    return { note, problems: [...read.problems, ...problems] };
  } catch (error) {
    const problem = problemOf(error);
    const isUnseen = problem.kind === "encoding" || file.size > LIMITS.bytes;
    const isNoNote = isUnseen && format.opening && !format.opening.test(await startOf(file));
    return { problems: isNoNote ? [] : [problem] };
  }
}

/** Empty if it cannot be read. */
function startOf({ location }: NoteFile): Promise<string> {
  return text(createReadStream(location, { end: 200 })).catch(() => "");
}

function checkSize({ size, isTooLarge }: NoteFile, max: number): void {
  if (size > max) throw new LimitError(`it is larger than ${max / 2 ** 20} MB`);
  if (isTooLarge) throw new LimitError("reading it takes more memory than there is; split it");
}

function problemOf(error: unknown): Problem {
  if (error instanceof LimitError) return { kind: "size", message: `skipped: ${error.message}` };
  if (error instanceof FileError) return { kind: error.kind, message: `skipped: ${error.message}` };
  return { kind: "unreadable", message: `skipped: it could not be read (${causeOf(error)})` };
}
