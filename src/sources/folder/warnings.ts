import type { Problem } from "../../notes/problem.ts";
import type { Log } from "../../primitives/log.ts";

const SUMMARIES: Record<Exclude<Problem["kind"], "template">, string> = {
  unreadable: "could not be read",
  encoding: "are not UTF-8",
  size: "are too large",
  symlink: "are symbolic links that were not followed",
  duplicate: "repeat another file's name",
  frontMatter: "have front matter that could not be read in full",
  transcript: "are transcripts with lines that are not cues",
  date: "have a date that could not be used",
  scan: "are PDFs with pages that have no text",
};
const SHOWN_PER_KIND = 5;

export interface Warning extends Problem {
  /** From the folder's root. */
  path: string;
}

/** Whether the file was left out altogether. */
export function isSkip({ kind }: Problem): boolean {
  return kind !== "frontMatter" && kind !== "transcript" && kind !== "date" && kind !== "scan";
}

export function placeOf({ path, line }: Pick<Warning, "path" | "line">): string {
  return line ? `${path}:${line}` : path;
}

/** Logs the first few warnings of each kind and a count of the rest, which go to the debug log. Templates are no fault. */
export function report(warnings: Warning[], folder: string, log: Log): void {
  for (const [kind, summary] of Object.entries(SUMMARIES)) {
    const ofKind = warnings.filter((warning) => warning.kind === kind);
    for (const [index, { path, line, message }] of ofKind.entries()) {
      log[index < SHOWN_PER_KIND ? "warn" : "debug"](
        { kind, path, line },
        `${folder}/${placeOf({ path, line })}: ${message}`,
      );
    }
    const more = new Set(ofKind.slice(SHOWN_PER_KIND).map((warning) => warning.path)).size;
    if (more > 0) log.warn({ kind, more }, `${folder}: ${more} more files ${summary}; the debug log names them`);
  }
}

/** A system error's code, or else the error's class. Its message might quote a note. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return "unknown error";
  return "code" in error ? String(error.code) : error.name;
}
