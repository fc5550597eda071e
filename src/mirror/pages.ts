import { now } from "../primitives/clock.ts";
import { parseTime } from "../primitives/time.ts";
import { type LocalList, sqlList } from "./list.ts";
import type { PageOrder, Row, Summary } from "./model.ts";
import type { Names } from "./names.ts";
import { byPosition } from "./position.ts";
import { forgetOldRemovals } from "./removals.ts";
import type { Storage } from "./storage/storage.ts";
import { foldName } from "./text/fold.ts";

/** All that the mirror holds of a page, less its links and mentions. */
export interface PageRecord {
  guid: string;
  row: Row | Summary | null;
  aliases: string[];
  /** The guids that its other spellings would have. It is found by these too. They follow from `aliases`. */
  otherGuids?: string[];
  path: string | null;
  /** Breaks ties in every order. */
  sortKey: string;
  position: number;
  /** It has a row, and no listing has left it out since. */
  isListed: boolean;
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

/** A person or an organization that has a page only because a list of attendees names it. */
export const IS_ATTENDEE =
  "ifnull(subtypeKey IN ('person', 'organization') AND row ->> 'extractionStatus' = 'UNWRITTEN', 0)";

type Stored = Omit<PageRecord, "row" | "aliases"> & Record<"row" | "aliases", string>;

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
    filter.seenSince !== undefined && "(SELECT rowAt FROM pageReads WHERE page = pages.guid) >= :seenSince",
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
      `SELECT guid, ifnull(row, 'null') AS row, aliases, path, sortKey, position, isListed FROM pages WHERE guid = :guid`,
      { guid },
    );
    if (!stored) return undefined;
    const { row, aliases, isListed } = stored;
    return { ...stored, row: db.parse(row), aliases: db.parse(aliases), isListed: !!isListed };
  }

  /** The guids of the pages that pass the filter. */
  list(filter: PageFilter, order: keyof typeof ORDERS = "SOURCE"): LocalList<string> {
    const storage = this.#storage;
    const name = `pages ${order} ${JSON.stringify(filter)}`;
    const list = sqlList(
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
    return order === "SOURCE" ? byPosition(list, (guid) => this.get(guid)?.position) : list;
  }

  /** Writes `record` over `old`, which is what `read` gave for it. `isNews` counts it as changed whatever its row. */
  put(record: PageRecord, old: PageRecord | undefined, isNews = false): void {
    const storage = this.#storage;
    const { guid, row, aliases } = record;
    const [json, aliasJson] = [row && JSON.stringify(row), JSON.stringify(aliases)];
    const isNewRow = isNews || json !== (old?.row ? JSON.stringify(old.row) : null);
    const isRenamed = row?.name !== old?.row?.name || aliasJson !== JSON.stringify(old?.aliases ?? []);
    const hasMoved = (["position", "isListed", "path"] as const).some((key) => record[key] !== old?.[key]);
    if (!isNewRow && !isRenamed && !hasMoved) return;
    const revision = storage.change();
    storage.db.run(
      `INSERT INTO pages (guid, row, aliases, path, sortKey, position, isListed, revision,
                          isFirstRow, subtypeKey, updateRank)
       VALUES (:guid, :row, :aliases, :path, :sortKey, :position, :isListed, :revision,
               :isFirstRow, :subtypeKey, :updateRank)
       ON CONFLICT (guid) DO UPDATE SET row = :row, aliases = :aliases, path = :path, sortKey = :sortKey,
         position = :position, isListed = :isListed, 
         subtypeKey = :subtypeKey, updateRank = :updateRank,
         revision = iif(:isNewRow, :revision, revision), isFirstRow = iif(:isNewRow, :isFirstRow, isFirstRow)`,
      {
        ...record,
        row: json,
        aliases: aliasJson,
        revision,
        isNewRow,
        isFirstRow: !isNews && !isRow(old?.row),
        subtypeKey: row?.subtype && foldName(row.subtype),
        updateRank: isRow(row) && row.updatedAt ? -parseTime(row.updatedAt) : 0,
      },
    );
    if (row && isRenamed) this.#names.replace({ ...record, name: row.name });
    storage.forgetPage(guid);
  }

  /** How many pages it knows of, with a row or without. */
  count(): number {
    return this.#storage.recall("known pages", () => this.#storage.db.number("SELECT count(*) FROM pages"));
  }

  /** Its links and mentions are the caller's to remove. */
  remove(guid: string): void {
    const storage = this.#storage;
    const parameters = { guid, at: now(), revision: storage.change() };
    storage.db.run("DELETE FROM pages WHERE guid = :guid", parameters);
    storage.db.run("REPLACE INTO removedPages VALUES (:guid, :at, :revision)", parameters);
    forgetOldRemovals(storage);
    this.#names.remove(guid);
    storage.forgetPage(guid);
  }

  removedAt(guid: string): number {
    return this.#storage.db.number("SELECT at FROM removedPages WHERE guid = :guid", { guid });
  }
}
