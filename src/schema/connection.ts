import {
  GraphQLIncludeDirective,
  type GraphQLResolveInfo,
  GraphQLSkipDirective,
  getDirectiveValues,
  Kind,
  type SelectionSetNode,
} from "graphql";
import type { Entry, Key, List } from "../mirror/list.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { builder } from "./builder.ts";
import { cursorOf, readCursor, type Scope } from "./cursor.ts";

export const AFTER_DESCRIPTION = "Continue past this cursor: a nextCursor, an endCursor or an edge's cursor.";

/** The fields of a connection that need none of its items. */
const SUMMARY_FIELDS = ["totalCount", "pages", "pageCount", "timeline", "__typename"];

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

export interface Paging<Item> {
  scope: Scope;
  first: number;
  cursor: string | null | undefined;
  info: GraphQLResolveInfo;
  /** Where to start without a cursor. */
  start?: Key;
  /** Ends the stretch before its items weigh more than this together, but not before its first. */
  budget?: { max: number; weigh(item: Item): number };
}

/** Reads the stretch now, so that a failure lands on the connection's own nullable field. */
export function connect<Item, Node>(
  list: List<Item>,
  { scope, first, cursor, info, start, budget }: Paging<Item>,
  toNode: (item: Item) => Node,
): Maybe<Connection<Node>> {
  const key = cursor == null ? start : readCursor(scope, cursor);
  // One more than is wanted shows whether any follow.
  return after(selectsNoItems(info) ? [] : list.read(key, first + 1), (read) => {
    const entries = withinBudget(read.slice(0, first), budget);
    return {
      nodes: entries.map(({ item }) => toNode(item)),
      cursorAt: (index) => {
        const entry = entries.at(index);
        return entry && cursorOf(scope, entry.key);
      },
      count: list.count,
      hasPrevious: key !== undefined,
      hasNext: read.length > entries.length,
    };
  });
}

function withinBudget<Item>(entries: Entry<Item>[], budget: Paging<Item>["budget"]): Entry<Item>[] {
  if (!budget) return entries;
  let left = budget.max;
  return entries.filter(({ item }, index) => {
    left -= budget.weigh(item);
    return index === 0 || left >= 0;
  });
}

function selectsNoItems({ fragments, variableValues, fieldNodes }: GraphQLResolveInfo): boolean {
  // Most connections are asked for their items first, and plainly.
  const first = fieldNodes[0]?.selectionSet?.selections[0];
  if (first?.kind === Kind.FIELD && !first.directives?.length && !SUMMARY_FIELDS.includes(first.name.value))
    return false;
  const seen = new Set<SelectionSetNode>();
  const hasItems = (set: SelectionSetNode | undefined): boolean => {
    if (!set || seen.has(set)) return false;
    seen.add(set);
    return set.selections.some((node) => {
      if (getDirectiveValues(GraphQLSkipDirective, node, variableValues)?.if === true) return false;
      if (getDirectiveValues(GraphQLIncludeDirective, node, variableValues)?.if === false) return false;
      if (node.kind === Kind.FIELD) return !SUMMARY_FIELDS.includes(node.name.value);
      return hasItems((node.kind === Kind.FRAGMENT_SPREAD ? fragments[node.name.value] : node)?.selectionSet);
    });
  };
  return !fieldNodes.some(({ selectionSet }) => hasItems(selectionSet));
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
