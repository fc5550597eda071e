// What was and was not understood of a folder, with examples, for `doctor --notes`.

import { extname } from "node:path";
import { Mirrors } from "../../mirror/mirrors.ts";
import { isName } from "../../notes/annotate/names.ts";
import { Cast } from "../../notes/link/cast.ts";
import type { Graph } from "../../notes/link/graph.ts";
import { outcomeOf } from "../../notes/link/outcome-rows.ts";
import type { Note } from "../../notes/note.ts";
import type { Log } from "../../primitives/log.ts";
import { fold } from "../../primitives/text.ts";
import type { Inferences, RuleUse } from "./inferences.ts";
import { countRules, inferencesOf } from "./inferences.ts";
import { listFiles } from "./load/list-files.ts";
import { Loader } from "./load/loader.ts";
import { readAnyNote } from "./load/read-note.ts";
import { inWords, undatedEventsOf } from "./report.ts";
import type { Warning } from "./warnings.ts";

export interface Survey extends Inferences {
  /** By what a rule found, and how. */
  rules: [rule: string, use: RuleUse][];
  summary: string;
  advice: string | undefined;
  warnings: Warning[];
  undated: { path: string; isTranscript: boolean }[];
  /** How many files of each ending are no notes, the most frequent first. */
  unread: [ending: string, count: number][];
  /** The most frequent first, each with the first place where it stands. */
  strayLabels: StrayLabel[];
  sharedNames: { name: string; pages: string[] }[];
}

interface StrayLabel {
  label: string;
  count: number;
  path: string;
  line: number;
}

/** Loads the folder at the real path `root` into memory, as a gateway with whole notes would. */
export async function surveyFolder(root: string, name: string, ignore: string[], log: Log): Promise<Survey> {
  const mirror = new Mirrors(undefined, Infinity, log).open({});
  const loader = new Loader(mirror);
  const nothing = (): void => {};
  try {
    const { warnings, summary } = await loader.load({
      ...{ dir: root, ignore, name, workspaceGuid: "", wholeNotes: true, topics: true, tooLarge: [], time: Date.now() },
      ...{ checkpoint: nothing, onProgress: nothing, onFile: nothing, beforeWrite: async () => {} },
    });
    const { facts, graph } = loader.linked();
    const [labels, rules] = [new Map<string, StrayLabel>(), new Map<string, RuleUse>()];
    const { files, others } = listFiles(root, ignore);
    for (const file of files) {
      const { note } = facts.has(file.path) ? await readAnyNote(file, { name, wholeNotes: true, topics: false }) : {};
      if (!note) continue;
      const cast = new Cast(note, graph);
      countRules(note, (paragraph) => !!outcomeOf(paragraph, (owner) => cast.pageOf(owner)?.name), rules);
      for (const stray of note.isMinutes ? strayLabelsIn(note, cast) : []) {
        const first = labels.get(stray.label);
        if (first) first.count += stray.count;
        else labels.set(stray.label, stray);
      }
    }
    const warnedOf = new Set(warnings.map(({ path }) => path));
    const noNotes = files.map(({ path }) => path).filter((path) => !facts.has(path) && !warnedOf.has(path));

    return {
      ...inferencesOf(graph, mirror),
      rules: [...rules].sort(([a], [b]) => a.localeCompare(b)),
      summary: inWords(summary.counts),
      advice: summary.advice,
      warnings,
      undated: undatedEventsOf([...facts.values()], graph),
      unread: countByEnding([...others, ...noNotes]),
      strayLabels: [...labels.values()].sort((a, b) => b.count - a.count),
      sharedNames: sharedNamesIn(graph),
    };
  } finally {
    mirror.retire();
  }
}

function countByEnding(paths: string[]): Survey["unread"] {
  const counts = new Map<string, number>();
  for (const ending of paths.map((path) => extname(path).toLowerCase()).sort())
    counts.set(ending, (counts.get(ending) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

/** Labels that are written as names, open several passages of the note, and are no person's. */
function strayLabelsIn(note: Note, cast: Cast): StrayLabel[] {
  const labels = new Map<string, StrayLabel>();
  for (const { speaker, labelLength, line } of note.paragraphs) {
    if (!speaker || labelLength === 0 || cast.pageOf(speaker)) continue;
    const stray = labels.get(speaker.name) ?? { label: speaker.name, count: 0, path: note.path, line };
    stray.count++;
    labels.set(speaker.name, stray);
  }
  return [...labels.values()].filter(({ label, count }) => count > 1 && isName(label));
}

function sharedNamesIn({ pages }: Graph): Survey["sharedNames"] {
  const claims = new Map<string, Survey["sharedNames"][number]>();
  for (const { name, note } of pages.values()) {
    for (const [key, text] of new Map([name, ...(note?.aliases ?? [])].map((text) => [fold(text), text]))) {
      const claim = claims.get(key) ?? { name: text, pages: [] };
      claim.pages.push(note?.path ?? `${name} (no file)`);
      claims.set(key, claim);
    }
  }
  return [...claims.values()].filter((claim) => claim.pages.length > 1);
}
