import ignore from "ignore";
import { isNeverRead, isTemplate } from "../../../notes/paths.ts";

/** A template is left out too, but is counted, since it might be a note that someone misses. */
export type Verdict = "read" | "ignored" | "template";

/** Judges the paths under one folder, by patterns as in `.gitignore`. A folder must be judged before what is in it. */
export function ignoring(patterns: string[]): (path: string, isFolder: boolean) => Verdict {
  const rules =
    patterns.length > 0 &&
    ignore({ allowRelativePaths: true }).add(patterns.map((pattern) => pattern.normalize("NFC")));
  /** The folders of templates that a pattern with `!` has brought in, each with a last "/". */
  const wanted: string[] = [];
  return (path, isFolder) => {
    if (isNeverRead(path)) return "ignored";
    const full = isFolder ? `${path}/` : path;
    const { ignored, unignored } = rules ? rules.test(full) : { ignored: false, unignored: false };
    if (ignored) return "ignored";
    if (!isTemplate(path) || wanted.some((folder) => path.startsWith(folder))) return "read";
    if (unignored && isFolder) wanted.push(full);
    return unignored ? "read" : "template";
  };
}
