import { now } from "../primitives/clock.ts";
import { parseTime } from "../primitives/time.ts";
import { type LocalList, sqlList } from "./list.ts";
import type { PageOrder, Row, Summary } from "./model.ts";
import type { Names } from "./names.ts";
import type { Storage } from "./storage/storage.ts";
import { foldName } from "./text/fold.ts";

const REMOVED_KEPT_MS = 86_400_000;
/** The position of a page that Tiro has not listed yet, and of every page of a folder. */
export const UNPLACED = 1e15;

/** For each thing known of a Tiro page, when the call that gave it was sent. 0 is never. */
export interface Reads {
  /** When the page last changed, as far as is known. A part that was read before then is out of date. */
  since: number;
  summaryAt: number;
  rowAt: number;
  aliasesAt: number;
  linksAt: number;
  /** When its mentions were last known to be all there. */
  mentionsAt: number;
  /** When they were last all read. Finding only the new ones does not move this. */
  mentionsReadAt: number;
  /** A reading of its mentions that has not reached the end. */
  unfinished?: MentionReading;
}

export interface MentionReading {
  startedAt: number;
  count: number;
  /** Tiro's cursor for the rest. */
  cursor?: string;
}

/** All that the mirror holds of a page, less its links and mentions. */
export interface PageRecord {
  guid: string;
  row: Row | Summary | null;
  aliases: string[];
  path: string | null;
  /** Breaks ties in every order. */
  sortKey: string;
  position: number;
  /** It has a row, and no listing has left it out since. */
  isListed: boolean;
  reads: Reads | null;
  /** Since when a part has been missing. */
  dueAt: number | null;
  /** When its oldest part was read, if none is missing. */
  readAt: number | null;
}

export interface PageFilter {
  type?: string;
  since?: number;
  subtype?: string;
  extractionStatus?: string;
  isLinked?: boolean;
  /** Only pages that lie under this folder, or that a note under it mentions. */
  under?: string;
  /** Only rows that Tiro gave at or after this time. */
  seenSince?: number;
}

const ORDERS = {
  SOURCE: ["position", "sortKey"],
  MOST_MENTIONED: ["mentionRank", "sortKey"],
  RECENTLY_UPDATED: ["updateRank", "sortKey"],
  MOST_PROMINENT: ["mentionRank - linkCount", "sortKey"],
} satisfies Record<PageOrder | string, string[]>;

type Stored = Omit<PageRecord, "row" | "aliases" | "reads"> & Record<"row" | "aliases" | "reads", string>;

export function isRow(row: PageRecord["row"] | undefined): row is Row {
  return !!row && "description" in row;
}

/** The condition that the path in `column` lies under the folder `:under`. "0" is the character after "/". */
export function isUnder(column: string): string {
  return `${column} > :under || '/' AND ${column} < :under || '0'`;
}

/** The conditions for a filter, on the table `pages`, with the filter itself as their parameters. */
function pageConditions(filter: PageFilter): (string | false)[] {
  return [
    "isListed",
    filter.type !== undefined && "pageType = :type",
    filter.since !== undefined && "updateRank <= -:since",
    filter.subtype !== undefined && "subtypeKey = :subtype",
    filter.extractionStatus !== undefined && "row ->> 'extractionStatus' = :extractionStatus",
    filter.isLinked !== undefined && "(linkCount > 0) = :isLinked",
    filter.seenSince !== undefined && "rowAt >= :seenSince",
    filter.under !== undefined &&
      `(${isUnder("pages.path")} OR pages.guid IN (
         SELECT page FROM notes JOIN passages USING (noteId) JOIN mentions ON mentions.passage = passages.id
         WHERE ${isUnder("notes.path")}))`,
  ];
}

export class Pages {
  readonly #storage: Storage;
  readonly #names: Names;

  constructor(storage: Storage, names: Names) {
    this.#storage = storage;
    this.#names = names;
  }

  get(guid: string): PageRecord | undefined {
    return this.#storage.recallOfPage(guid, "record", () => this.read(guid));
  }

  /** `get`, for a page that is about to be written, and so is not worth keeping. */
  read(guid: string): PageRecord | undefined {
    const { db } = this.#storage;
    const stored = db.get<Stored>(
      `SELECT guid, ifnull(row, 'null') AS row, aliases, path, sortKey, position, isListed,
              ifnull(reads, 'null') AS reads, dueAt, readAt FROM pages WHERE guid = :guid`,
      { guid },
    );
    if (!stored) return undefined;
    const { row, aliases, reads, isListed } = stored;
    return { ...stored, row: db.parse(row), aliases: db.parse(aliases), reads: db.parse(reads), isListed: !!isListed };
  }

  /** The guids of the pages that pass the filter. */
  list(filter: PageFilter, order: keyof typeof ORDERS = "SOURCE"): LocalList<string> {
    const storage = this.#storage;
    const name = `pages ${order} ${JSON.stringify(filter)}`;
    return sqlList(
      storage.db,
      // Seeing a row again moves no revision, so such a list cannot be remembered by it.
      (key, read) => (filter.seenSince === undefined ? storage.recall(name + key, read) : read()),
      () => ({
        select: "guid",
        from: "pages",
        where: pageConditions(filter),
        order: ORDERS[order],
        parameters: { ...filter, subtype: filter.subtype && foldName(filter.subtype) },
        toItem: ({ guid }: { guid: string }) => guid,
      }),
    );
  }

  /** Writes `record` over `old`, which is what `read` gave for it. `isNews` counts it as changed whatever its row. */
  put(record: PageRecord, old: PageRecord | undefined, isNews = false): void {
    const storage = this.#storage;
    const { guid, row, aliases, reads } = record;
    const [json, aliasJson] = [row && JSON.stringify(row), JSON.stringify(aliases)];
    const isNewRow = isNews || json !== (old?.row ? JSON.stringify(old.row) : null);
    const isRenamed = row?.name !== old?.row?.name || aliasJson !== JSON.stringify(old?.aliases ?? []);
    const movesAnswers = (["position", "isListed", "dueAt", "path"] as const).some((key) => record[key] !== old?.[key]);
    const revision = isNewRow || isRenamed || movesAnswers ? storage.change() : 0;
    storage.db.run(
      `INSERT INTO pages (guid, row, aliases, path, sortKey, position, isListed, reads, dueAt, readAt, revision,
                          isFirstRow, subtypeKey, updateRank)
       VALUES (:guid, :row, :aliases, :path, :sortKey, :position, :isListed, :reads, :dueAt, :readAt, :revision,
               :isFirstRow, :subtypeKey, :updateRank)
       ON CONFLICT (guid) DO UPDATE SET row = :row, aliases = :aliases, path = :path, sortKey = :sortKey,
         position = :position, isListed = :isListed, reads = :reads, dueAt = :dueAt, readAt = :readAt,
         subtypeKey = :subtypeKey, updateRank = :updateRank,
         revision = iif(:isNewRow, :revision, revision), isFirstRow = iif(:isNewRow, :isFirstRow, isFirstRow)`,
      {
        ...record,
        row: json,
        aliases: aliasJson,
        reads: reads && JSON.stringify(reads),
        revision,
        isNewRow,
        isFirstRow: !isNews && !isRow(old?.row),
        subtypeKey: row?.subtype && foldName(row.subtype),
        updateRank: isRow(row) && row.updatedAt ? -parseTime(row.updatedAt) : 0,
      },
    );
    if (row && isRenamed) this.#names.replace(guid, row.name, aliases, record.path);
    storage.forgetPage(guid);
  }

  /** Its links and mentions are the caller's to remove. */
  remove(guid: string): void {
    const storage = this.#storage;
    const parameters = { guid, at: now(), revision: storage.change(), longAgo: now() - REMOVED_KEPT_MS };
    storage.db.run("DELETE FROM pages WHERE guid = :guid", parameters);
    storage.db.run("REPLACE INTO removedPages VALUES (:guid, :at, :revision)", parameters);
    if (parameters.longAgo > (storage.state<number>("sweptAt") ?? 0)) {
      storage.db.run("DELETE FROM removedPages WHERE at < :longAgo", parameters);
      storage.setState("sweptAt", parameters.at);
    }
    this.#names.remove(guid);
    storage.forgetPage(guid);
  }

  removedAt(guid: string): number {
    return this.#storage.db.number("SELECT at FROM removedPages WHERE guid = :guid", { guid });
  }
}
