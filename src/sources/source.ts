// What Tiro and a folder have in common. A source fills its mirrors; the questions in `wiki/` read them.

import type { Entry, Key } from "../mirror/list.ts";
import type { MentionOrder } from "../mirror/mentions.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { Folder, FolderFilter, Link } from "../mirror/model.ts";
import type { PageFilter } from "../mirror/pages.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { Need, Subset } from "./need.ts";
import type { Run } from "./run.ts";

export interface WorkspaceInfo {
  guid: string;
  name: string;
  isWikiEnabled: boolean;
}

/** How much of a wiki its mirror holds. */
export interface SyncState {
  isComplete: boolean;
  /** It is complete, or was and is catching up. */
  wasComplete?: boolean;
  /** A sync has begun, and is not complete. */
  isRunning?: boolean;
  /** The settings forbid a sync. */
  isOff?: boolean;
  pagesDone: number;
  pagesTotal: number | null;
  hasWholeNotes: boolean;
  notice: string | null;
  /** Tiro's notes, which are read after the pages. */
  notes?: { done: number; total: number };
  /** Their summaries are read last, and `isComplete` does not wait for them. */
  summariesLeft?: number;
  /** Going on is unlikely to complete it. */
  isStuck?: boolean;
}

/** One Tiro key, or one folder. It lives as long as the gateway, or as long as its caller's key is remembered. */
export interface Source {
  /** Its workspaces as it last listed them. The list outlives a failure, so that none passes to another source. */
  readonly lastListed: WorkspaceInfo[];
  /** Present for a Tiro key, which may list a workspace that another key lists too. */
  readonly key?: KeyClaims;
  /** Its workspaces, as of at most `--fresh` ago. A source that `isOneOfSeveral` gives up early if Tiro is silent. */
  workspaces(run: Run, isOneOfSeveral?: boolean): Maybe<WorkspaceInfo[]>;
  /** Brings `lastListed` to within five minutes, as far as that can be done without failing. */
  refresh(run: Run): Maybe<unknown>;
  /** The guid of its default workspace. */
  home(run: Run): Maybe<string>;
  folders(workspace: string, run: Run): Maybe<Folder[]>;
  /** Throws if the wiki is known to be closed to this source. */
  open(workspace: string, run: Run): Maybe<Reader>;
  /** For a source that has not opened yet and would keep a run waiting, how far it has come. */
  loading?(workspace: string): SyncState | undefined;
  isReady(): Maybe<boolean>;
  close(): Maybe<void>;
}

/** What decides which of several keys a workspace is read with. */
export interface KeyClaims {
  /** Why Tiro has never said what the key reaches, if it has not. */
  readonly doubt: Error | undefined;
  /** Whether Tiro answers the key's calls for that workspace with 403. */
  isRefusedAt(workspace: string, run: Run): Maybe<boolean>;
}

/** One run's way into one wiki. A question asks it to `ensure` what it needs, and then reads `mirror`. */
export interface Reader {
  readonly mirror: Mirror;
  readonly traits: Traits;
  /** Absent where the mirror answers those questions too. */
  readonly ownAnswers?: OwnAnswers;

  /** Whether `ensure` would return at once. */
  has(need: Need): boolean;
  /**
   * Returns once the mirror holds what is needed, fresh enough for this run, and returns no promise where it already
   * did. It may fail with `NOT_FOUND` for a page that does not exist.
   */
  ensure(need: Need): Maybe<Subset | undefined>;
  syncState(): Maybe<SyncState>;
  /** What a list that is made at this moment cannot see. */
  gaps(): Gaps;
  /** Does `work` at a moment when it may write to the mirror. It may be called after the run has ended. */
  exclusively<Result>(work: () => Result): Promise<Result>;
}

/** How one kind of source differs from another in what it tells. */
export interface Traits {
  /** The order of a page's mentions where none is asked for. */
  mentionOrder: MentionOrder | "SOURCE";
  /** Whether a passage's date is its note's, as the source wrote that. */
  datesByNote: boolean;
}

export interface Gaps {
  /** Some of the wiki has yet to be read. */
  isSyncing: boolean;
  /** How many pages and notes were read over `--max-age` ago. */
  oldParts: number;
  /** Only the paragraphs that name a page can be seen, of some notes or of all. */
  lacksWholeNotes: boolean;
  /** Of how many notes Tiro did not give the summary. */
  summariesRefused: number;
  /** How many of a folder's notes could not be read. 0 with whole notes off, where that must not be told. */
  skippedFiles: number;
}

/** Some pages, by guid, and the links among them. */
export interface GraphPart {
  pages: string[];
  links(): Link[];
  /** Pages may have been left out. */
  isCapped: boolean;
}

export interface SeedFilter {
  q?: string;
  type?: string;
  since?: number;
  folder?: Folder;
}

/** The questions that Tiro answers by a ranking or an order of its own, which no mirror can repeat. */
export interface OwnAnswers {
  /** The best matches first. */
  search(keyword: string, limit: number, type?: string): Maybe<{ guid: string; relevance: number }[]>;
  /** These two may give more pages than `limit`, the most wanted first. */
  seed(filter: SeedFilter, limit: number): Maybe<GraphPart>;
  expand(page: string, depth: number, limit: number): Maybe<GraphPart>;
  /** The notes in a folder and its subfolders. */
  notesIn(folder: Folder): Maybe<FolderFilter>;
  /** A stretch of the pages' guids in the source's own order, read no further than it is shown. */
  pages(filter: PageFilter, cursor: Key | undefined, limit: number): Maybe<Entry<string>[]>;
}
