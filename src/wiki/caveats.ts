// What a list could not see. Each message says what was left out, and what would bring it in.
import type { Period } from "../mirror/model.ts";
import type { PassageFilter } from "../mirror/passage-filter.ts";
import type { Term } from "../mirror/text/search.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import type { Gaps } from "../sources/source.ts";
import type { Directory } from "./directory.ts";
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
export function counted(code: CaveatCode, count: number, message: string): Caveat[] {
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

export function ofUnconfirmed(count: number): Caveat[] {
  return counted(
    "UNCONFIRMED",
    count,
    `Passages that could not be read again from Tiro were left out: ${count}. Ask again later.`,
  );
}

/** Whether any passage of the wiki that may be seen has the term, whatever the other filters say. */
export function isMatched({ mirror }: Wiki, term: Term, { isMentionsOnly }: PassageFilter): boolean {
  return mirror.search.count({ terms: [term], isMentionsOnly }) > 0;
}

export function ofUnmatched(written: string): Caveat {
  return {
    code: "UNMATCHED_WORD",
    message: `No passage has ${JSON.stringify(written)}. The notes may spell it otherwise, or use another word.`,
  };
}

/** `count` is given the filter that the undated ones pass. */
export function ofUndated<Filter extends Period>(
  filter: Filter,
  things: "Passages" | "Notes",
  count: (undated: Filter) => number,
): Caveat[] {
  if (filter.since === undefined && filter.until === undefined) return [];
  const undated = count({ ...filter, since: undefined, until: undefined, isUndated: true });
  return counted(
    "UNDATED",
    undated,
    `${things} that have no date were left out: ${undated}. Ask without since and until to see them.`,
  );
}

/** Turns that open with the speaker's first name, surname or initials, and were given to nobody. */
export function ofUnattributed({ mirror }: Wiki, { speaker, ...rest }: PassageFilter): Caveat[] {
  const page = speaker === undefined ? undefined : mirror.pages.get(speaker);
  if (!page?.row) return [];
  const labels = [page.row.name, ...page.aliases].flatMap((name) => {
    const parts = name.split(" ");
    return parts.length > 1 ? [name, ...parts, parts.map(([initial]) => initial).join("")] : name;
  });
  const count = mirror.search.count({ ...rest, labels });
  return counted(
    "UNATTRIBUTED",
    count,
    `Turns under a label that may be this speaker's, or someone else's, were left out: ${count}. Ask without speaker to see them.`,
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
