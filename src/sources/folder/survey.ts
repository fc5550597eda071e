// What was and was not understood of a folder, with examples, for `doctor --notes`.

import { Mirrors } from "../../mirror/mirrors.ts";
import { isName } from "../../notes/annotate/names.ts";
import { Cast } from "../../notes/link/cast.ts";
import type { Graph } from "../../notes/link/graph.ts";
import type { Note } from "../../notes/note.ts";
import type { Log } from "../../primitives/log.ts";
import { fold } from "../../primitives/text.ts";
import { listFiles } from "./load/list-files.ts";
import { Loader } from "./load/loader.ts";
import { readNote } from "./load/read-note.ts";
import { inWords } from "./report.ts";
import type { Warning } from "./warnings.ts";

export interface Survey {
  summary: string;
  advice: string | undefined;
  warnings: Warning[];
  undated: string[];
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
export async function surveyFolder(root: string, name: string, log: Log): Promise<Survey> {
  const mirror = new Mirrors(undefined, Infinity, log).open({});
  const loader = new Loader(mirror);
  const ignore = (): void => {};
  try {
    const { warnings, summary } = await loader.load({
      ...{ dir: root, name, workspaceGuid: "", wholeNotes: true, tooLarge: [], time: Date.now() },
      ...{ checkpoint: ignore, onProgress: ignore, onFile: ignore, beforeWrite: async () => {} },
    });
    const { facts, graph } = loader.linked();
    const labels = new Map<string, StrayLabel>();
    for (const file of listFiles(root).files) {
      const note = facts.get(file.path)?.isEvent ? readNote(file, name).note : undefined;
      for (const stray of note ? strayLabelsIn(note, graph) : []) {
        const first = labels.get(stray.label);
        if (first) first.count += stray.count;
        else labels.set(stray.label, stray);
      }
    }

    return {
      summary: inWords(summary.counts),
      advice: summary.advice,
      warnings,
      undated: [...facts.values()].filter(({ isEvent, isDated }) => isEvent && !isDated).map(({ path }) => path),
      strayLabels: [...labels.values()].sort((a, b) => b.count - a.count),
      sharedNames: sharedNamesIn(graph),
    };
  } finally {
    mirror.retire();
  }
}

/** Labels that are written as names, open several passages of the note, and are no person's. */
function strayLabelsIn(note: Note, graph: Graph): StrayLabel[] {
  const cast = new Cast(note, graph);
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
