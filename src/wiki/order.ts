import { parseTime } from "../primitives/time.ts";
import type { Row } from "../sources/tiro/rest/wire.ts";

export type PageOrder = "MOST_MENTIONED" | "RECENTLY_UPDATED";

export function rankOf(row: Row, order: PageOrder): number {
  return order === "MOST_MENTIONED" ? (row.mentionCountVisible ?? 0) : updateTime(row);
}

export function updateTime(row: Row): number {
  return row.updatedAt ? parseTime(row.updatedAt) : 0;
}

/** Highest rank first. Ties keep their order, and each rank is worked out once. */
export function byRank<Item>(items: readonly Item[], rank: (item: Item, index: number) => number): Item[] {
  return items
    .map((item, index) => ({ item, rank: rank(item, index) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ item }) => item);
}
