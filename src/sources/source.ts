// What Tiro and a folder have in common. A source fills its mirrors; the questions in `wiki/` read them.
import type { List } from "../mirror/list.ts";
import type { Mirror } from "../mirror/mirror.ts";
import type { Folder, Link, Mention, Period, Row, Summary } from "../mirror/model.ts";
import type { PageFilter } from "../mirror/pages.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { Run } from "./run.ts";

export interface WorkspaceInfo {
  guid: string;
  name: string;
  isWikiEnabled: boolean;
}

/** How much of a wiki its mirror holds. */
export interface SyncState {
  isComplete: boolean;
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

/**
 * One run's way into one wiki. Each `load` method returns once the mirror holds what it names, fresh enough for this
 * run, and returns no promise where it already did. A page that does not exist is `NOT_FOUND`.
 */
export interface Reader {
  readonly mirror: Mirror;
  /** The mirror holds every page's row, so pages can be listed and found by name there. */
  readonly hasAllRows: boolean;
  /** It holds every page's parts too, so the graph can be walked there. */
  readonly hasAllParts: boolean;
  /** What came from Tiro's note routes must not be shown, since Tiro has not listed the notes lately. */
  readonly hidesNotes: boolean;
  /** Present for Tiro. */
  readonly remote?: Remote;

  /** `via` is a page that it is linked with, which helps to name many pages in one call. */
  summary(guid: string, via?: string): Maybe<Summary>;
  row(guid: string): Maybe<Row>;
  /** Its row, if that takes no call. */
  knownRow(guid: string): Row | undefined;
  aliases(guid: string): Maybe<string[]>;
  hasLinks(guid: string): boolean;
  loadLinks(guid: string): Maybe<void>;
  hasMentions(guid: string): boolean;
  loadMentions(guid: string): Maybe<void>;
  /** Loads the rows that pass the filter, and gives the filter that finds exactly those in the mirror. */
  loadRows(filter: PageFilter): Maybe<PageFilter>;
  /** Where `hidesNotes`, has Tiro list them again, and waits a little for that. It starts no sync. */
  confirmNotes?(): Maybe<unknown>;
  /** Reads again what is past `--max-age`, however long that takes. */
  renew?(): Promise<void>;
  /** Starts a sync and waits a little for it. Unless `isPartial`, it throws if the mirror is then not whole. */
  loadWhole(isPartial: boolean): Maybe<void>;
  /** Throws if the wiki is closed, asking the source where nothing has shown that it is open. */
  meetGate(): Maybe<void>;
  syncState(): Maybe<SyncState>;
}

export interface GraphPart {
  pages: string[];
  links: Link[];
  /** Tiro may have left pages out. */
  isCapped: boolean;
}

export interface SeedFilter {
  q?: string;
  type?: string;
  since?: number;
  folderId?: number;
}

/** What Tiro answers in its own way, or more cheaply than a sync would. */
export interface Remote {
  /** The guids of the best matches. */
  search(keyword: string, limit: number, type?: string): Maybe<string[]>;
  seed(filter: SeedFilter, limit: number): Maybe<GraphPart>;
  walk(guid: string, route: "around" | "expand", hops: number): Maybe<GraphPart>;
  among(guids: string[]): Maybe<GraphPart>;
  /** In Tiro's own order, so that only as much is read as is shown. */
  pagesInOrder(filter: PageFilter): List<string>;
  mentionsInOrder(guid: string, period: Period): List<Mention>;
  /** Has the pages listed in the background, which is how a deletion comes to light. */
  keepListing(): void;
}
