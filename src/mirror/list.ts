import type { Maybe } from "../primitives/maybe.ts";
import type { Database, Parameters } from "./storage/database.ts";

/** Where an item lies in its list's order. A cursor holds one, so that a change to one item moves no other. */
export type Key = (string | number)[];

export interface Entry<Item> {
  item: Item;
  key: Key;
}

/** An ordered list that can be read in part. */
export interface List<Item> {
  read(after: Key | undefined, limit: number): Maybe<Entry<Item>[]>;
  count(): Maybe<number>;
}

/** A list that the mirror answers by itself. */
export interface LocalList<Item> extends List<Item> {
  read(after: Key | undefined, limit: number): Entry<Item>[];
  count(): number;
}

/** For `limit`, to read a list to its end. */
const ALL = -1;

/** All of a query's SQL is the gateway's own text. What callers give is in `parameters`. */
export interface Query<Columns, Item> {
  select: string;
  from: string;
  /** Conditions that must all hold. One that is false stands for a filter that was not given. */
  where: (string | false)[];
  /** Expressions that together tell any two items apart. A leading `-` sorts a number downward. */
  order: string[];
  parameters: Parameters;
  toItem(columns: Columns): Item;
}

/** Remembers a result under a key. */
export type Recall = <Value>(key: string, read: () => Value) => Value;

export function whereOf(conditions: (string | false)[]): string {
  return `WHERE ${conditions.filter(Boolean).join(" AND ") || "true"}`;
}

/** A list that pages by its sort key. The query is built only where `recall` has no result. */
export function sqlList<Columns, Item>(
  db: Database,
  recall: Recall,
  build: () => Query<Columns, Item>,
): LocalList<Item> {
  return {
    read: (after, limit) =>
      recall(`${limit} ${after ? JSON.stringify(after) : ""}`, () => readEntries(db, build(), after, limit)),
    count: () =>
      recall("count", () => {
        const { from, where, parameters } = build();
        return db.number(`SELECT count(*) FROM ${from} ${whereOf(where)}`, parameters);
      }),
  };
}

export function itemsOf<Item>(list: LocalList<Item>, limit = ALL): Item[] {
  return list.read(undefined, limit).map(({ item }) => item);
}

function readEntries<Columns, Item>(
  db: Database,
  { select, from, where, order, parameters, toItem }: Query<Columns, Item>,
  after: Key | undefined,
  limit: number,
): Entry<Item>[] {
  const names = order.map((_, index) => `key${index}`);
  const [first = ""] = order;
  const past = after && [
    `(${order}) > (${names.map((name) => `:${name}`)})`,
    // No index serves a comparison of a negated column, so the column itself is bounded too.
    first.startsWith("-") && `${first.slice(1)} <= -:key0`,
  ];
  const rows = db.all<Columns & Record<string, string | number>>(
    `SELECT ${select}, ${order.map((term, index) => `${term} AS ${names[index]}`)} FROM ${from}
     ${whereOf([...where, ...(past ?? [])])}
     ORDER BY ${order.map((term) => term.replace(/^-(.*)/, "$1 DESC"))} LIMIT :limit`,
    { ...parameters, ...Object.fromEntries(names.map((name, index) => [name, after?.[index]])), limit },
  );
  return rows.map((row) => ({ item: toItem(row), key: names.map((name) => row[name] as string | number) }));
}
