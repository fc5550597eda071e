import { readFileSync } from "node:fs";
import { Turn } from "../../../primitives/turn.ts";
import { LIMITS, LimitError } from "../limits.ts";
import { type Note, parseNote } from "../parse/note.ts";
import { causeOf, type Problem, type Warning } from "../warnings.ts";
import { listFiles, type NoteFile } from "./files.ts";

interface Outcome {
  stamp: string;
  note?: Note;
  problems: Problem[];
}

/** A folder as it was at one time. */
export interface Reading {
  notes: Note[];
  folders: string[];
  /** By path, for every Markdown file, read or skipped. */
  outcomes: Map<string, Outcome>;
  /** Those that the reading before did not have. */
  newWarnings: Warning[];
  listingWarnings: Set<string>;
}

interface ReadOptions {
  /** Files that have not changed since this reading are taken from it. */
  previous?: Reading;
  onProgress?: (done: number, total: number) => void;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Reads the notes under `root`, pausing now and then so that queries are answered meanwhile. */
export async function readFolder(root: string, { previous, onProgress }: ReadOptions): Promise<Reading> {
  const { files, folders, warnings } = listFiles(root);
  const outcomes = new Map<string, Outcome>();
  const newWarnings = warnings.filter(({ path }) => !previous?.listingWarnings.has(path));
  const turn = new Turn();
  for (const file of files) {
    let outcome = previous?.outcomes.get(file.path);
    if (outcome?.stamp !== file.stamp) {
      outcome = { stamp: file.stamp, ...readNote(file) };
      for (const problem of outcome.problems) newWarnings.push({ ...problem, path: file.path });
    }
    outcomes.set(file.path, outcome);
    onProgress?.(outcomes.size, files.length);
    if (turn.isOver) await turn.next();
  }
  const notes = [...outcomes.values()].flatMap(({ note }) => note ?? []);
  return { notes, folders, outcomes, newWarnings, listingWarnings: new Set(warnings.map(({ path }) => path)) };
}

/** Whether two readings would give the same wiki. */
export function isSameReading(a: Reading, b: Reading): boolean {
  const isSame = <Item>(these: Item[], those: Item[]): boolean =>
    these.length === those.length && these.every((item, index) => item === those[index]);
  return isSame(a.notes, b.notes) && isSame(a.folders, b.folders);
}

function readNote({ path, location, size, modifiedAt }: NoteFile): Omit<Outcome, "stamp"> {
  if (size > LIMITS.bytes) return skipped("size", `it is larger than ${LIMITS.bytes / 2 ** 20} MB`);
  try {
    return parseNote(path, utf8.decode(readFileSync(location)), modifiedAt);
  } catch (error) {
    if (error instanceof LimitError) return skipped("size", error.message);
    const cause = causeOf(error);
    if (cause === "ERR_ENCODING_INVALID_ENCODED_DATA") return skipped("encoding", "it is not UTF-8; save it as UTF-8");
    return skipped("unreadable", `it could not be read (${cause})`);
  }
}

function skipped(kind: Problem["kind"], reason: string): Omit<Outcome, "stamp"> {
  return { problems: [{ kind, message: `skipped: ${reason}` }] };
}
