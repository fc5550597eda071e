import { type GraphQLObjectType, type GraphQLResolveInfo, Kind } from "graphql";
import { collectSubfields } from "graphql/execution/collectFields.js";
import { after, type Maybe } from "../primitives/maybe.ts";
import { cursorOf, type Listing, readCursor, stretchOf } from "../wiki/listing.ts";
import { builder } from "./builder.ts";

export const AFTER_DESCRIPTION = "Continue past this cursor: a nextCursor, an endCursor or an edge's cursor.";

const COUNT_FIELDS = ["totalCount", "__typename"];

export interface Connection<Node> {
  nodes: Node[];
  cursorAt(index: number): string | undefined;
  count(): Maybe<number>;
  hasPrevious: boolean;
  hasNext: boolean;
}

export interface ConnectionEdge<Node> {
  node: Node;
  cursor(): string;
}

interface Paging {
  first: number;
  cursor: string | null | undefined;
  info: GraphQLResolveInfo;
}

/** Reads the stretch now, so that a failure lands on the connection's own nullable field. */
export function connect<Item, Node>(
  listing: Listing<Item>,
  { first, cursor, info }: Paging,
  toNode: (item: Item) => Node,
): Maybe<Connection<Node>> {
  const afterId = cursor == null ? undefined : readCursor(listing.scope, cursor);
  const stretch = selectsOnlyCount(info)
    ? { items: [], hasPrevious: false, hasNext: false }
    : stretchOf(listing, first, afterId);
  return after(stretch, ({ items, hasPrevious, hasNext }) => ({
    nodes: items.map(toNode),
    cursorAt: (index) => {
      const item = items.at(index);
      return item && cursorOf(listing, item);
    },
    count: listing.count,
    hasPrevious,
    hasNext,
  }));
}

function selectsOnlyCount({ schema, fragments, variableValues, returnType, fieldNodes }: GraphQLResolveInfo): boolean {
  // The usual case, which is too frequent to collect fields for.
  const [first] = fieldNodes[0]?.selectionSet?.selections ?? [];
  if (first?.kind === Kind.FIELD && !first.directives?.length && !COUNT_FIELDS.includes(first.name.value)) return false;
  const selected = collectSubfields(schema, fragments, variableValues, returnType as GraphQLObjectType, fieldNodes);
  return [...selected.values()].flat().every(({ name }) => COUNT_FIELDS.includes(name.value));
}

const PageInfoRef = builder.objectRef<Connection<unknown>>("PageInfo").implement({
  description: "Where a stretch of a connection lies in the whole.",
  shareable: true,
  fields: (t) => ({
    hasNextPage: t.exposeBoolean("hasNext", { description: "More items follow endCursor." }),
    hasPreviousPage: t.exposeBoolean("hasPrevious", { description: "Items come before startCursor." }),
    startCursor: t.string({ nullable: true, description: "The first item's cursor.", resolve: (c) => c.cursorAt(0) }),
    endCursor: t.string({ nullable: true, description: "The last item's cursor.", resolve: (c) => c.cursorAt(-1) }),
  }),
});

type Ref<Shape> = ReturnType<typeof builder.objectRef<Shape>>;

/** A forward-only Relay connection and its edge, but for their `nodes` and `node`. */
export function connectionRefs<Node>(name: string, noun: string): [Ref<Connection<Node>>, Ref<ConnectionEdge<Node>>] {
  const edge = builder.objectRef<ConnectionEdge<Node>>(`${name}Edge`);
  builder.objectType(edge, {
    description: `One of a list of ${noun}, with its cursor.`,
    fields: (t) => ({
      cursor: t.string({
        description: "Names this item, not its position, so new items cause no repeats.",
        resolve: ({ cursor }) => cursor(),
      }),
    }),
  });
  const connection = builder.objectRef<Connection<Node>>(`${name}Connection`);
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
        resolve: ({ hasNext, cursorAt }) => (hasNext ? cursorAt(-1) : null),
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
export function plainConnection<Node>(type: Ref<Node>, noun: string): Ref<Connection<Node>> {
  const [connection, edge] = connectionRefs<Node>(type.name, noun);
  builder.objectField(connection, "nodes", (t) =>
    t.field({ type: [type], description: `The ${noun}, without cursors.`, resolve: ({ nodes }) => nodes as never }),
  );
  builder.objectField(edge, "node", (t) =>
    t.field({ type, description: "The item.", resolve: ({ node }) => node as never }),
  );
  return connection;
}
