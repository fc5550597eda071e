// What a list could not see. Each message says what was left out, and what would bring it in.
import type { Period, Person } from "../mirror/model.ts";
import type { PassageFilter } from "../mirror/passage-filter.ts";
import type { Term } from "../mirror/text/search.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import type { Gaps } from "../sources/source.ts";
import type { Directory } from "./directory.ts";
import { maybeSameAs } from "./pages.ts";
import type { Wiki } from "./wiki.ts";

const NAMED_WORKSPACES = 5;

export type CaveatCode =
  | "UNCONFIRMED"
  | "OLD_PARTS"
  | "UNMATCHED_WORD"
  | "UNDATED"
  | "UNATTRIBUTED"
  | "SKIPPED_FILES"
  | "NOT_WHOLE_NOTES"
  | "SYNCING"
  | "MEANING_UNAVAILABLE"
  | "OTHER_WORKSPACES"
  | "WORKSPACE_FAILED";

export interface Caveat {
  code: CaveatCode;
  /** How many, where that is known. */
  count?: number;
  message: string;
}

/** One caveat, or none where there is nothing to count. */
function counted(code: CaveatCode, count: number, message: string): Caveat[] {
  return count > 0 ? [{ code, count, message }] : [];
}

/** What the source could not give. */
export function ofGaps({ isSyncing, oldParts, lacksWholeNotes, skippedFiles }: Gaps): Caveat[] {
  const syncing = "The wiki is still being read, so more may be found later. `tiro-graph sync` reads it to the end.";
  const notWhole =
    "Only paragraphs that name a page could be seen, so finding nothing does not mean that it was never said. The rest needs --whole-notes, and on Tiro a key that may read notes.";
  return [
    ...(isSyncing ? [{ code: "SYNCING", message: syncing } as const] : []),
    ...(lacksWholeNotes ? [{ code: "NOT_WHOLE_NOTES", message: notWhole } as const] : []),
    ...counted(
      "SKIPPED_FILES",
      skippedFiles,
      `Files that could not be read were left out: ${skippedFiles}. \`tiro-graph doctor --notes\` names them, and says why.`,
    ),
    ...counted(
      "OLD_PARTS",
      oldParts,
      `Pages and notes that were read over --max-age ago: ${oldParts}. Every text here is current, but a count may be off and a recent correction may not be found. A gateway reads them again unless --sync is off, and so does \`tiro-graph sync\`.`,
    ),
  ];
}

/** For a list that may be after decisions and tasks, which on Tiro are mostly in the summaries. */
export function ofSummaries({ summariesRefused }: Gaps): Caveat[] {
  return counted(
    "NOT_WHOLE_NOTES",
    summariesRefused,
    `Notes whose summaries Tiro did not give: ${summariesRefused}. Their decisions and tasks may be missing. \`tiro-graph doctor\` tries that route.`,
  );
}

export function ofUnconfirmed(count: number): Caveat[] {
  return counted(
    "UNCONFIRMED",
    count,
    `Passages that could not be read again from Tiro were left out: ${count}. Ask again later.`,
  );
}

/** Whether any passage of the wiki that may be seen has the term, whatever the other filters say. */
export function isMatched({ mirror }: Wiki, term: Term, { origin }: PassageFilter): boolean {
  return mirror.search.count({ terms: [term], origin }) > 0;
}

export function ofUnmatched(written: string): Caveat {
  return {
    code: "UNMATCHED_WORD",
    message: `No passage has ${JSON.stringify(written)}. The notes may spell it otherwise, or use another word.`,
  };
}

/** How many things pass a filter. */
type Count<Filter> = (filter: Filter) => number;

/** What a list of notes or meetings may have missed through its period and its participant. */
export function ofFilter<Filter extends Period & { participant?: Person }>(
  wiki: Wiki,
  filter: Filter,
  things: "Notes" | "Meetings",
  count: Count<Filter>,
): Caveat[] {
  const withOther = (participant: Required<Person>): number => count({ ...filter, participant });
  return [...ofUndated(filter, things, count), ...ofNamesakes(wiki, filter.participant?.page, things, withOther)];
}

export function ofUndated<Filter extends Period>(filter: Filter, things: string, count: Count<Filter>): Caveat[] {
  if (filter.since === undefined && filter.until === undefined) return [];
  // One with only a month has no date, but passes a period that holds all of that month.
  const undated =
    count({ ...filter, since: undefined, until: undefined, isUndated: true }) - count({ ...filter, isUndated: true });
  return counted(
    "UNDATED",
    undated,
    `${things} that have no date were left out: ${undated}. Ask without since and until to see them.`,
  );
}

/** The passages that may be the speaker's or the owner's, under another name or under a label that is nobody's. */
export function ofUnattributed(wiki: Wiki, filter: PassageFilter): Caveat[] {
  const count: Count<PassageFilter> = (other) => wiki.mirror.search.count({ ...filter, ...other });
  const page = filter.speaker === undefined ? undefined : wiki.mirror.pages.get(filter.speaker);
  const labels = [page?.row?.name ?? [], page?.aliases ?? []].flat().flatMap((name) => {
    const parts = name.split(" ");
    return parts.length > 1 ? [name, ...parts, parts.map(([initial]) => initial).join("")] : name;
  });
  const unlabelled = labels.length > 0 ? count({ speaker: undefined, labels }) : 0;
  return [
    ...counted(
      "UNATTRIBUTED",
      unlabelled,
      `Turns under a label that may be this speaker's, or someone else's, were left out: ${unlabelled}. Ask without speaker to see them.`,
    ),
    ...ofNamesakes(wiki, filter.speaker, "Turns", ({ page }) => count({ speaker: page })),
    ...ofNamesakes(wiki, filter.owner?.page, "Tasks", (owner) => count({ owner })),
  ];
}

/** What the people who may be this one have. */
function ofNamesakes(wiki: Wiki, guid: string | undefined, things: string, count: Count<Required<Person>>): Caveat[] {
  const others = (guid === undefined ? [] : maybeSameAs(wiki, guid))
    .map((page) => ({ page, names: [wiki.mirror.pages.get(page)?.row?.name ?? ""] }))
    .map((person) => ({ name: JSON.stringify(person.names[0]), count: count(person) }))
    .filter(({ count }) => count > 0);
  const total = others.reduce((sum, other) => sum + other.count, 0);
  const names = others.map(({ name }) => name).join(", ");
  return counted(
    "UNATTRIBUTED",
    total,
    `${things} of ${names}, who may be the same person, were left out: ${total}. Ask under that name too, or join them with an alias.`,
  );
}

/** For a list that is empty. It names only workspaces that the caller reaches. */
export function ofOtherWorkspaces(wiki: Wiki, directory: Directory): Maybe<Caveat[]> {
  return after(directory.listed(), (listed) => {
    const others = listed.filter(({ guid, isWikiEnabled }) => isWikiEnabled && guid !== wiki.workspace.guid);
    const names = others.slice(0, NAMED_WORKSPACES).map(({ name, guid }) => `${JSON.stringify(name)} (${guid})`);
    const more = others.length > names.length ? ` and ${others.length - names.length} more` : "";
    return counted(
      "OTHER_WORKSPACES",
      others.length,
      `Nothing was found in this workspace, and others were not searched: ${names.join(", ")}${more}. wikiAsk and ask_wiki search them all.`,
    );
  });
}

export function ofModelFailure({ message }: Error): Caveat {
  return { code: "MEANING_UNAVAILABLE", message: `This is by words alone, since the model failed: ${message}.` };
}
