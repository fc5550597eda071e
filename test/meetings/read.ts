// Reads one note at a time, for the rules that a single file decides.
import { parseNote } from "../../src/notes/note.ts";

export const MEETING = "2026-03-05 Sync.md";

export function read(text, path = MEETING, rootName = "Vault") {
  const { note, problems } = parseNote(path, text, 0, rootName);
  return { ...note, problems };
}

export function attendeesOf(text, path?) {
  return read(text, path)
    .paragraphs.flatMap(({ references }) => references)
    .filter(({ form }) => form === "participant")
    .map(({ target }) => target);
}

export function textsOf(text, path?) {
  return read(text, path).paragraphs.map((passage) => passage.text);
}

export function dayOf(time) {
  return time === undefined ? null : new Date(time).toISOString().slice(0, 10);
}
