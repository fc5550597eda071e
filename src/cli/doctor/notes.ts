import { stripVTControlCharacters } from "node:util";
import { isTranscriptFile } from "../../notes/paths.ts";
import type { Log } from "../../primitives/log.ts";
import { nameOfFolder, rootOf } from "../../sources/folder/open.ts";
import { surveyFolder } from "../../sources/folder/survey.ts";
import { isSkip, placeOf, type Warning } from "../../sources/folder/warnings.ts";

const EXAMPLES = 10;

/** Prints what was understood of each folder, and exits 1 if a file had to be skipped. */
export async function examineNotes(dirs: string[], log: Log): Promise<void> {
  const roots = dirs.map((dir) => ({ root: rootOf(dir), name: nameOfFolder(dir) }));
  for (const [index, { root, name }] of roots.entries()) {
    const { summary, advice, warnings, undated, strayLabels, sharedNames } = await surveyFolder(root, name, log);
    const describe = (warning: Warning): string => `${placeOf(warning)}: ${warning.message}`;
    if (index > 0) console.log();
    print(`${name}: ${summary}`);
    if (advice) print(advice);
    list("Files skipped", "", warnings.filter(isSkip).map(describe));
    list("Problems in files that were read", "", warnings.filter((warning) => !isSkip(warning)).map(describe));
    list(
      "Events with no date",
      'put one in the name, or a "Date: YYYY-MM-DD" line at the top',
      undated.filter((path) => !isTranscriptFile(path)),
    );
    list("Transcripts with no date", "put one in the name, as YYYY-MM-DD", undated.filter(isTranscriptFile));
    list(
      "Labels that look like speakers but match nobody",
      "list them as attendees, or make them aliases in a person's file",
      strayLabels.map((stray) => `${stray.label}: ${stray.count} passages, as at ${placeOf(stray)}`),
    );
    list(
      "Names shared by several pages",
      "give each its own title or alias",
      sharedNames.map(({ name, pages }) => `${name}: ${some(pages, 3).join(", ")}`),
    );
    if (warnings.some(isSkip)) process.exitCode = 1;
  }
}

function list(title: string, remedy: string, items: string[]): void {
  if (items.length === 0) return;
  console.log(`\n${title} (${items.length.toLocaleString("en")})${remedy && `: ${remedy}`}`);
  for (const item of some(items, EXAMPLES)) print(`  ${item}`);
}

function some(items: string[], limit: number): string[] {
  return items.length > limit
    ? [...items.slice(0, limit), `and ${(items.length - limit).toLocaleString("en")} more`]
    : items;
}

/** A file's name may hold characters that a terminal would obey. */
function print(line: string): void {
  console.log(stripVTControlCharacters(line).replace(/\p{Cc}/gu, " "));
}
