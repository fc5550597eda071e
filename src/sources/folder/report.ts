// Says what was understood of a folder.

import type { Mirror } from "../../mirror/mirror.ts";
import type { NoteFacts } from "../../notes/link/facts.ts";
import type { Graph } from "../../notes/link/graph.ts";
import { isPerson } from "../../notes/link/people.ts";
import type { Problem } from "../../notes/problem.ts";
import type { Log } from "../../primitives/log.ts";
import type { Linked } from "./load/update.ts";
import { isSkip } from "./warnings.ts";

export type Counts = Record<keyof typeof NOUNS, number>;

const NOUNS = {
  notes: ["note", "notes"],
  pages: ["page", "pages"],
  links: ["link", "links"],
  mentions: ["mention", "mentions"],
  events: ["event", "events"],
  people: ["person", "people"],
  undatedEvents: ["undated event", "undated events"],
} as const;
const ADVICE = 'add a file per person or topic, or a "Date:" and an "Attendees:" line to each meeting';
/** A few pages with no links are a wiki that has only begun. */
const FEW_NOTES = 10;

export interface FolderSummary {
  counts: Counts;
  /** How many files were listed, and could not be read as notes. */
  unreadFiles: number;
  /** What to add, if the notes gave little. */
  advice?: string;
}

export function summarize({ facts, graph }: Linked, mirror: Mirror): FolderSummary {
  const counts = countsOf([...facts.values()], graph, mirror);
  const unreadFiles = [...mirror.files.values<Problem[]>("problems")].filter(
    ([path, problems]) => !facts.has(path) && problems.some(isSkip),
  ).length;
  return { counts, unreadFiles, advice: adviceFor(counts, mirror) };
}

function countsOf(notes: NoteFacts[], graph: Graph, mirror: Mirror): Counts {
  const events = notes.filter(({ isEvent }) => isEvent);
  const pages = [...graph.pages.values()];
  return {
    notes: notes.length,
    pages: pages.length,
    links: pages.reduce((ends, { links }) => ends + links.length, 0) / 2,
    mentions: mirror.stats.total("mentions"),
    events: events.length,
    people: pages.filter(isPerson).length,
    undatedEvents: undatedEventsOf(notes, graph).length,
  };
}

export function undatedEventsOf(notes: NoteFacts[], { dates }: Graph): NoteFacts[] {
  return notes.filter(({ path, isEvent, isDated }) => isEvent && !isDated && !dates.has(path));
}

export function inWords(counts: Counts): string {
  return Object.entries(NOUNS)
    .map(([key, [one, many]]) => {
      const count = counts[key as keyof Counts];
      return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
    })
    .join(", ");
}

/** What to add, if most notes gave no link and no mention, or none gave a page or a person. */
function adviceFor({ notes, events, people }: Counts, mirror: Mirror): string | undefined {
  if (notes < FEW_NOTES && events < notes) return undefined;
  const idle = notes - mirror.stats.connectedNotes();
  if (2 * idle <= notes) return events === notes && people === 0 ? `it has no written page yet: ${ADVICE}` : undefined;
  return `${idle.toLocaleString("en")} of ${notes.toLocaleString("en")} notes name no person or page: ${ADVICE}`;
}

export function reportLoad({ counts, advice }: FolderSummary, name: string, log: Log): void {
  log.info({ ...counts }, `${name}: ${inWords(counts)}`);
  if (advice) log.warn({}, `${name}: ${advice}; "tiro-graph doctor --notes" shows more`);
}
