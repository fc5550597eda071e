// Cursors for lists in Tiro's own order. An item's position there is no sort key: it shifts when another item comes or
// goes. So a cursor holds the position, the item's guid and the next item's, and goes on from whichever has moved least.
import type { Entry, Key, LocalList } from "./list.ts";

/** The position of a page that Tiro has not listed yet, and of every page of a folder. */
export const UNPLACED = 1e15;

/** By the mirror's stretches, each of which it gives again and again while it is hot. */
const extended = new WeakMap<Entry<unknown>[], Entry<unknown>[]>();

/** Adds the next item's guid to keys of the form `[position, guid, …]`, after the guid. */
export function withNext<Item>(entries: Entry<Item>[]): Entry<Item>[] {
  let known = extended.get(entries);
  if (!known) {
    known = entries.map(({ item, key }, index) => ({
      item,
      key: key.toSpliced(2, 0, entries[index + 1]?.key[1] ?? ""),
    }));
    extended.set(entries, known);
  }
  return known as Entry<Item>[];
}

/** A list that is sorted by position and guid, with cursors that outlast a shift. */
export function byPosition<Item>(
  list: LocalList<Item>,
  positionOf: (guid: string) => number | undefined,
): LocalList<Item> {
  const resume = (cursor: Key): Key =>
    positionIn(cursor) === UNPLACED ? cursor.slice(0, 2) : resumeAfter(cursor, positionOf);
  return { count: list.count, read: (cursor, limit) => withNext(list.read(cursor && resume(cursor), limit)) };
}

export function positionIn(cursor: Key): number {
  return Number(cursor[0]);
}

/** The key after which the list goes on, for a list that is sorted by position and guid. */
export function resumeAfter(cursor: Key, positionOf: (guid: string) => number | undefined): Key {
  const [position, guid, next] = [positionIn(cursor), String(cursor[1]), String(cursor[2])];
  const [ownNow, nextNow] = [positionOf(guid), positionOf(next)];
  if (
    nextNow !== undefined &&
    (ownNow === undefined || Math.abs(nextNow - 1 - position) < Math.abs(ownNow - position))
  ) {
    return [nextNow, ""];
  }
  return ownNow === undefined ? [position, ""] : [ownNow, guid];
}
