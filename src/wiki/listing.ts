import { badInput } from "../primitives/bad-input.ts";
import { after, type Maybe } from "../primitives/maybe.ts";

/** An ordered list that can be read in part. */
export interface Listing<Item> {
  /** Names the list, so that a cursor from another one is refused. */
  scope: string;
  idOf(item: Item): string;
  /** Gives the list from its start, to its end or until `isEnough` holds. */
  read(isEnough: (items: Item[]) => boolean): Maybe<Item[]>;
  count(): Maybe<number>;
}

/** One stretch of a listing. */
export interface Stretch<Item> {
  items: Item[];
  hasPrevious: boolean;
  hasNext: boolean;
}

/** A listing that has no cheaper way than to read all of it, which it does once. */
export function wholeListing<Item>(
  scope: string,
  idOf: (item: Item) => string,
  readAll: () => Maybe<Item[]>,
): Listing<Item> {
  let all: Maybe<Item[]> | undefined;
  const read = (): Maybe<Item[]> => {
    all ??= readAll();
    return all;
  };
  return { scope, idOf, read, count: () => after(read(), (items) => items.length) };
}

/** A cursor names its item and not an offset, so new items cause no repeats. */
export function cursorOf<Item>(listing: Listing<Item>, item: Item): string {
  return Buffer.from(`${listing.scope}\n${listing.idOf(item)}`).toString("base64url");
}

/** The id of the item that `cursor` names in the list of that scope. */
export function readCursor(scope: string, cursor: string): string {
  const text = Buffer.from(cursor, "base64url").toString();
  if (text.startsWith(`${scope}\n`) && Buffer.from(text).toString("base64url") === cursor) {
    return text.slice(scope.length + 1);
  }
  throw badInput("after", "is not a cursor of this list. Pass back one that the same list gave, unchanged.");
}

/** The `first` items that follow the one with `afterId`, or that start the list. */
export function stretchOf<Item>(listing: Listing<Item>, first: number, afterId?: string): Maybe<Stretch<Item>> {
  const startIn = (items: Item[]): number | undefined =>
    afterId === undefined ? 0 : items.findIndex((item) => listing.idOf(item) === afterId) + 1 || undefined;

  return after(
    listing.read((items) => items.length > (startIn(items) ?? Infinity) + first),
    (items) => {
      const start = startIn(items);
      if (start === undefined)
        throw badInput("after", "names an item that is no longer in this list. Start again without it.");
      const end = start + first;
      return { items: items.slice(start, end), hasPrevious: start > 0, hasNext: items.length > end };
    },
  );
}
