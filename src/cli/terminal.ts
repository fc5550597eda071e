// Prints wiki text for a person.
import { join } from "node:path";
import type { Settings } from "../config/settings.ts";
import { workspaceGuidOf } from "../notes/ids.ts";
import { nameOfFolder } from "../sources/folder/open.ts";

export interface Citation {
  workspaceGuid: string;
  noteId: string;
  path?: string | null;
  url?: string | null;
  line?: number | null;
}

/** A `path:line` or a URL, which a terminal can open. */
export function addressOf({ workspaceGuid, noteId, path, url, line }: Citation, { notes }: Settings): string {
  if (!path) return url ?? `note ${noteId}`;
  const folder = notes.find((dir) => workspaceGuidOf(nameOfFolder(dir)) === workspaceGuid) ?? "";
  return join(folder, path) + (line ? `:${line}` : "");
}

export function printLines(lines: string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, escaped)}\n`);
}

export function printRemarks(remarks: string[]): void {
  for (const remark of remarks) process.stderr.write(`tiro-graph: ${printable(remark)}\n`);
}

/** A control character in a note could otherwise command the terminal, or reorder what it shows. */
export function printable(text: string): string {
  return text.replaceAll("\t", " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escaped);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
