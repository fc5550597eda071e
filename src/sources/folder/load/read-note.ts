import { readFileSync } from "node:fs";
import { LIMITS, LimitError } from "../../../notes/limits.ts";
import { type Note, parseNote } from "../../../notes/note.ts";
import type { Problem } from "../../../notes/problem.ts";
import { causeOf } from "../warnings.ts";
import type { NoteFile } from "./list-files.ts";

/** A file that was skipped has no note. */
export interface Outcome {
  note?: Note;
  problems: Problem[];
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function readText({ location }: NoteFile): string {
  return utf8.decode(readFileSync(location));
}

/** `rootName` is the name of the served folder. */
export function readNote(file: NoteFile, rootName: string): Outcome {
  if (file.size > LIMITS.bytes) return skipped("size", `it is larger than ${LIMITS.bytes / 2 ** 20} MB`);
  if (file.isTooLarge) return skipped("size", "reading it takes more memory than there is; split it");
  try {
    return parseNote(file.path, readText(file), file.modifiedAt, rootName);
  } catch (error) {
    if (error instanceof LimitError) return skipped("size", error.message);
    const cause = causeOf(error);
    if (cause === "ERR_ENCODING_INVALID_ENCODED_DATA") return skipped("encoding", "it is not UTF-8; save it as UTF-8");
    return skipped("unreadable", `it could not be read (${cause})`);
  }
}

function skipped(kind: Problem["kind"], reason: string): Outcome {
  return { problems: [{ kind, message: `skipped: ${reason}` }] };
}
