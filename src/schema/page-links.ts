import type { GraphQLResolveInfo } from "graphql";
import type { LinkDirection, LinkFilter } from "../mirror/links.ts";
import { itemsOf } from "../mirror/list.ts";
import type { PageOrder } from "../mirror/model.ts";
import type { Maybe } from "../primitives/maybe.ts";
import { across, directionOf, listLinks, type PageLink } from "../wiki/links.ts";
import type { Page } from "../wiki/wiki.ts";
import { Bounded, filterText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, type Connection, connect, connectionRefs } from "./connection.ts";
import { PageOrderRef } from "./page.ts";
import { EdgeRef, WikiPageRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);

/** A link that was listed under a filter. */
type ListedLink = PageLink & { filter: LinkFilter };

interface LinkArguments {
  direction?: LinkDirection | null;
  type?: string | null;
  orderBy?: PageOrder | null;
  first?: number | null;
  after?: string | null;
}

const LinkDirectionRef = builder.enumType("LinkDirection", {
  description: "A link's direction, seen from the page that is asked.",
  values: {
    IN: { description: "The page is the link's target." },
    OUT: { description: "The page is the link's source." },
    UNDIRECTED: { description: "The link has no direction. It passes an IN or OUT filter too." },
  } as const,
});

const [LinkConnectionRef, LinkEdgeRef] = connectionRefs<ListedLink>("Link", "links");

function otherEnd({ from, link }: PageLink): Page {
  return across(from, link);
}

builder.objectField(LinkConnectionRef, "nodes", (t) =>
  t.field({
    type: [WikiPageRef],
    nullable: { list: false, items: true },
    description: "The pages at the links' other ends. One that is linked twice appears twice; one that fails is null.",
    resolve: ({ nodes }) => nodes.map(otherEnd),
  }),
);

builder.objectFields(LinkEdgeRef, (t) => ({
  direction: t.field({
    type: LinkDirectionRef,
    description: "Seen from the page whose links these are.",
    resolve: ({ node }) => directionOf(node),
  }),
  link: t.field({ type: EdgeRef, description: "The link itself.", resolve: ({ node }) => node }),
  node: t.field({
    type: WikiPageRef,
    nullable: true,
    description: "The page at the other end. Null if it fails to load.",
    resolve: ({ node }) => otherEnd(node),
  }),
}));

const [NeighborConnectionRef, NeighborEdgeRef] = connectionRefs<ListedLink>("WikiNeighbor", "neighbours");

builder.objectField(NeighborConnectionRef, "nodes", (t) =>
  t.field({
    type: [WikiPageRef],
    nullable: { list: false, items: true },
    description: "The neighbours, each once. One that fails is null.",
    resolve: ({ nodes }) => nodes.map(otherEnd),
  }),
);

builder.objectFields(NeighborEdgeRef, (t) => ({
  node: t.field({
    type: WikiPageRef,
    nullable: true,
    description: "The neighbour. Null if it fails to load.",
    resolve: ({ node }) => otherEnd(node),
  }),
  links: t.field({
    type: [EdgeRef],
    description: "The links between the two pages that pass the filters.",
    resolve: ({ node }) => {
      const { wiki, from, filter } = node;
      const between = wiki.mirror.links.of(from.guid, {
        direction: filter.direction,
        type: filter.type,
        other: otherEnd(node).guid,
      });
      return itemsOf(between).map((link) => ({ wiki, link }));
    },
  }),
}));

function connectLinks(
  from: Page,
  args: LinkArguments,
  isDistinct: boolean,
  info: GraphQLResolveInfo,
): Maybe<Connection<ListedLink>> {
  const { wiki, guid } = from;
  const filter = {
    direction: args.direction ?? undefined,
    type: filterText(args.type),
    orderBy: args.orderBy ?? undefined,
    isDistinct,
  };
  const paging = {
    scope: [info.fieldName, wiki.workspace.guid, guid, filter],
    first: FIRST.read(args.first),
    cursor: args.after,
    info,
  };
  return connect(listLinks(from, filter), paging, (link) => ({ wiki, link, from, filter }));
}

builder.objectFields(WikiPageRef, (t) => {
  const args = {
    direction: t.arg({ type: LinkDirectionRef, description: "Only links in this direction." }),
    type: t.arg.string({ description: "Only links of this type, such as works_at." }),
    orderBy: t.arg({ type: PageOrderRef, description: "Sorts by the page at the other end." }),
    first: t.arg.int(FIRST.options("The most to return.")),
    after: t.arg.string({ description: AFTER_DESCRIPTION }),
  };
  const distinct = t.arg.boolean({
    defaultValue: false,
    description: "One link for each neighbour, a typed one before links_to.",
  });
  return {
    links: t.field({
      type: LinkConnectionRef,
      nullable: true,
      description: "All of the page's links, also a hub's. In a stable order unless orderBy is given.",
      args: { ...args, distinct },
      resolve: (page, given, _, info) => connectLinks(page, given, given.distinct === true, info),
    }),
    neighbors: t.field({
      type: NeighborConnectionRef,
      nullable: true,
      description:
        "One edge for each linked page. Use this with a client that merges edges by their node, as Relay does.",
      args,
      resolve: (page, given, _, info) => connectLinks(page, given, true, info),
    }),
  };
});
