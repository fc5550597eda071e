import type { GraphQLResolveInfo } from "graphql";
import type { Entry, Key, List } from "../mirror/list.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { builder } from "./builder.ts";
import { cursorOf, readCursor, type Scope } from "./cursor.ts";
import { selects } from "./lookahead.ts";

export const AFTER_DESCRIPTION = "Continue past this cursor: a nextCursor, an endCursor or an edge's cursor.";

/** The fields of a connection that need none of its items. */
const SUMMARY_FIELDS = ["totalCount", "pages", "pageCount", "timeline", "caveats", "__typename"];

export interface Connection<Node> {
  nodes: Node[];
  cursorAt(index: number): string | undefined;
  /** Where the stretch ends. That lies past its last node, if any were left out. */
  endCursor(): string | undefined;
  count(): Maybe<number>;
  hasPrevious: boolean;
  hasNext: boolean;
}

export interface ConnectionEdge<Node> {
  node: Node;
  cursor(): string;
}

/** Which stretch of a list a field asks for. */
export interface Paging {
  scope: Scope;
  first: number;
  cursor: string | null | undefined;
  info: GraphQLResolveInfo;
}

export interface Stretch<Item> {
  entries: Entry<Item>[];
  hasPrevious: boolean;
  hasNext: boolean;
}

/** Reads the stretch now, so that a failure lands on the connection's own nullable field. */
export function connect<Item, Node>(
  list: List<Item>,
  paging: Paging,
  toNode: (item: Item) => Node,
): Maybe<Connection<Node>> {
  const start = startOf(paging);
  return after(selectsItems(paging) ? list.read(start, paging.first + 1) : [], (read) =>
    connectionOf(stretchOf(read, paging.first, start), list, paging, toNode),
  );
}

export function startOf({ scope, cursor }: Paging): Key | undefined {
  return cursor == null ? undefined : readCursor(scope, cursor);
}

export function selectsItems({ info }: Paging): boolean {
  return selects(info, isOfItems);
}

function isOfItems(field: string): boolean {
  return !SUMMARY_FIELDS.includes(field);
}

/** `read` holds one entry more than is wanted, if any follow. */
export function stretchOf<Item>(read: Entry<Item>[], size: number, start: Key | undefined): Stretch<Item> {
  return { entries: read.slice(0, size), hasPrevious: start !== undefined, hasNext: read.length > size };
}

/** `shown` is those of the stretch's entries that are not left out. */
export function connectionOf<Item, Node>(
  { entries, hasPrevious, hasNext }: Stretch<Item>,
  { count }: List<Item>,
  { scope }: Paging,
  toNode: (item: Item) => Node,
  shown = entries,
): Connection<Node> {
  const cursorFor = (entry: Entry<Item> | undefined): string | undefined => entry && cursorOf(scope, entry.key);
  return {
    nodes: shown.map(({ item }) => toNode(item)),
    cursorAt: (index) => cursorFor(shown[index]),
    endCursor: () => cursorFor(entries.at(-1)),
    count,
    hasPrevious,
    hasNext,
  };
}

const PageInfoRef = builder.objectRef<Connection<unknown>>("PageInfo").implement({
  description: "Where a stretch of a connection lies in the whole.",
  shareable: true,
  fields: (t) => ({
    hasNextPage: t.exposeBoolean("hasNext", { description: "More items follow endCursor." }),
    hasPreviousPage: t.exposeBoolean("hasPrevious", { description: "Items come before startCursor." }),
    startCursor: t.string({ nullable: true, description: "The first item's cursor.", resolve: (c) => c.cursorAt(0) }),
    endCursor: t.string({ nullable: true, description: "The last item's cursor.", resolve: (c) => c.endCursor() }),
  }),
});

type Ref<Shape> = ReturnType<typeof builder.objectRef<Shape>>;

/** A forward-only Relay connection and its edge, but for their `nodes` and `node`. */
export function connectionRefs<Node, More = unknown>(
  name: string,
  noun: string,
): [Ref<Connection<Node> & More>, Ref<ConnectionEdge<Node>>] {
  const edge = builder.objectRef<ConnectionEdge<Node>>(`${name}Edge`);
  builder.objectType(edge, {
    description: `One of a list of ${noun}, with its cursor.`,
    fields: (t) => ({
      cursor: t.string({
        description: "Holds this item's place in the order, so that a change to another item moves no other.",
        resolve: ({ cursor }) => cursor(),
      }),
    }),
  });
  const connection = builder.objectRef<Connection<Node> & More>(`${name}Connection`);
  builder.objectType(connection, {
    description: `A stretch of a list of ${noun}.`,
    fields: (t) => ({
      edges: t.field({
        type: [edge],
        description: `The ${noun}, each with its cursor.`,
        resolve: ({ nodes, cursorAt }) => nodes.map((node, index) => ({ node, cursor: () => cursorAt(index) ?? "" })),
      }),
      pageInfo: t.field({ type: PageInfoRef, description: "Relay's paging details.", resolve: (self) => self }),
      nextCursor: t.string({
        nullable: true,
        description: "Pass this as `after` for more. Null at the end of the list.",
        resolve: ({ hasNext, endCursor }) => (hasNext ? endCursor() : null),
      }),
      totalCount: t.int({
        nullable: true,
        description: `How many ${noun} pass the filters. Counting may cost calls, but only when this is selected.`,
        resolve: ({ count }) => count(),
      }),
    }),
  });
  return [connection, edge];
}

/** A connection whose nodes are all of `type`, and never null. */
export function plainConnection<Node, More = unknown>(
  type: Ref<Node>,
  noun: string,
  name = type.name,
): Ref<Connection<Node> & More> {
  const [connection, edge] = connectionRefs<Node, More>(name, noun);
  builder.objectField(connection, "nodes", (t) =>
    t.field({ type: [type], description: `The ${noun}, without cursors.`, resolve: ({ nodes }) => nodes as never }),
  );
  builder.objectField(edge, "node", (t) =>
    t.field({ type, description: "The item.", resolve: ({ node }) => node as never }),
  );
  return connection;
}
