import { stripVTControlCharacters } from "node:util";
import type { Log } from "../../primitives/log.ts";
import { nameOfFolder, rootOf } from "../../sources/folder/open.ts";
import type { Survey } from "../../sources/folder/survey.ts";
import { surveyFolder } from "../../sources/folder/survey.ts";
import { isSkip, placeOf, type Warning } from "../../sources/folder/warnings.ts";

const EXAMPLES = 10;
/** For the lists that a user goes through to correct. */
const MANY_EXAMPLES = 30;

/** Prints what was understood of each folder, and exits 1 if a file had to be skipped. */
export async function examineNotes(dirs: string[], ignore: string[], log: Log): Promise<void> {
  const roots = dirs.map((dir) => ({ root: rootOf(dir, ignore), name: nameOfFolder(dir) }));
  for (const [index, { root, name }] of roots.entries()) {
    const survey = await surveyFolder(root, name, ignore, log);
    const { summary, advice, warnings, undated, unread, strayLabels, sharedNames } = survey;
    const describe = (warning: Warning): string => `${placeOf(warning)}: ${warning.message}`;
    const skipped = warnings.filter((warning) => isSkip(warning) && warning.kind !== "template");
    const pathOf = ({ path }: { path: string }): string => path;
    if (index > 0) console.log();
    print(`${name}: ${summary}`);
    if (advice) print(advice);
    listInferences(survey);
    list("Files skipped", "", skipped.map(describe));
    list(
      "Templates skipped",
      "--ignore '!templates' reads them",
      warnings.filter(({ kind }) => kind === "template").map(pathOf),
    );
    if (unread.length > 0) {
      const counts = unread.map(([ending, count]) => `${count.toLocaleString("en")} ${ending || "with no ending"}`);
      console.log();
      print(`Files of kinds that are not read: ${counts.join(", ")}`);
    }
    list("Problems in files that were read", "", warnings.filter((warning) => !isSkip(warning)).map(describe));
    list(
      "Events with no date",
      'put one in the name, or a "Date: YYYY-MM-DD" line at the top',
      undated.filter(({ isTranscript }) => !isTranscript).map(pathOf),
    );
    list(
      "Transcripts with no date",
      "put one in the name, as YYYY-MM-DD",
      undated.filter(({ isTranscript }) => isTranscript).map(pathOf),
    );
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
    if (skipped.length > 0) process.exitCode = 1;
  }
}

function listInferences({ topics, rules, people, namesakes }: Survey): void {
  const also = (aliases: string[]): string => (aliases.length > 0 ? ` (also ${some(aliases, 3).join(", ")})` : "");
  list(
    "Topics",
    "a file of the same name takes a topic's place",
    topics.map(({ name, aliases, mentions, rule }) => `${name}${also(aliases)}: ${mentions} mentions, by ${rule}`),
    MANY_EXAMPLES,
  );
  list(
    "Found, by rule",
    "",
    rules.map(([rule, use]) => `${rule}: ${use.count.toLocaleString("en")}, as at ${placeOf(use)}`),
  );
  list(
    "People who were inferred or joined",
    "",
    people.map(({ name, aliases, rules }) => `${name}${also(aliases)}: ${rules.join("; ")}`),
  );
  list(
    "People who may be one",
    "if they are, put that line in the file's front matter",
    namesakes.map(
      ({ name, path = `people/${name}.md`, aliases, other }) =>
        `${name} and ${other}: in ${path}, aliases: ${JSON.stringify([...aliases, other])}`,
    ),
    MANY_EXAMPLES,
  );
}

function list(title: string, remedy: string, items: string[], limit = EXAMPLES): void {
  if (items.length === 0) return;
  console.log(`\n${title} (${items.length.toLocaleString("en")})${remedy && `: ${remedy}`}`);
  for (const item of some(items, limit)) print(`  ${item}`);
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
