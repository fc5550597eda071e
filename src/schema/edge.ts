import { directionOf, labelOf, listLinks, type PageLink } from "../wiki/links.ts";
import type { Page } from "../wiki/page.ts";
import { Bounded, filterText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, connect, connectionRefs } from "./connection.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { PageOrderRef } from "./page.ts";
import { EdgeRef, WikiPageRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);

const WikiLanguageRef = builder.enumType("WikiLanguage", {
  description: "A language in which Tiro labels links.",
  values: { EN: { description: "English." }, KO: { description: "Korean." } } as const,
});

const LinkDirectionRef = builder.enumType("LinkDirection", {
  description: "A link's direction, seen from the page that is asked.",
  values: {
    IN: { description: "The page is the link's target." },
    OUT: { description: "The page is the link's source." },
    UNDIRECTED: { description: "The link has no direction. It passes an IN or OUT filter too." },
  } as const,
});

EdgeRef.implement({
  description: "A typed relationship between two pages.",
  fields: (t) => ({
    id: t.id({
      description: ID_DESCRIPTION,
      resolve: ({ wiki, edge }) => globalId("Edge", wiki.workspace.guid, edge.guid),
    }),
    guid: t.id({ description: "The source's own id for the link.", resolve: ({ edge }) => edge.guid }),
    type: t.string({ description: "Such as works_at. The vocabulary is open.", resolve: ({ edge }) => edge.linkType }),
    label: t.string({
      description: "The type in words. Falls back to the other language, then to type.",
      args: { language: t.arg({ type: WikiLanguageRef, defaultValue: "EN", description: "The language to prefer." }) },
      resolve: ({ edge }, { language }) => labelOf(edge, language ?? "EN"),
    }),
    isDirectional: t.boolean({
      description: "It reads from source to target only, as works_at does.",
      resolve: ({ edge }) => edge.isDirectional,
    }),
    sourcePageGuid: t.id({
      description: "The guid of the page it starts at.",
      resolve: ({ edge }) => edge.sourcePageGuid,
    }),
    targetPageGuid: t.id({
      description: "The guid of the page it leads to.",
      resolve: ({ edge }) => edge.targetPageGuid,
    }),
    source: t.field({
      type: WikiPageRef,
      nullable: true,
      description: "The page it starts at.",
      resolve: ({ wiki, edge }) => wiki.page(edge.targetPageGuid).across(edge),
    }),
    target: t.field({
      type: WikiPageRef,
      nullable: true,
      description: "The page it leads to.",
      resolve: ({ wiki, edge }) => wiki.page(edge.sourcePageGuid).across(edge),
    }),
  }),
});

const [LinkConnectionRef, LinkEdgeRef] = connectionRefs<PageLink>("Link", "links");

function otherEnd({ from, edge }: PageLink): Page {
  return from.across(edge);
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
    resolve: ({ node }) => directionOf(node.edge, node.from),
  }),
  link: t.field({ type: EdgeRef, description: "The link itself.", resolve: ({ node }) => node }),
  node: t.field({
    type: WikiPageRef,
    nullable: true,
    description: "The page at the other end. Null if it fails to load.",
    resolve: ({ node }) => otherEnd(node),
  }),
}));

builder.objectField(WikiPageRef, "links", (t) =>
  t.field({
    type: LinkConnectionRef,
    nullable: true,
    description: "All of the page's links, also a hub's. In a stable order unless orderBy is given.",
    args: {
      direction: t.arg({ type: LinkDirectionRef, description: "Only links in this direction." }),
      type: t.arg.string({ description: "Only links of this type, such as works_at." }),
      orderBy: t.arg({ type: PageOrderRef, description: "Sorts by the page at the other end." }),
      first: t.arg.int(FIRST.options("The most links to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (page, args, _, info) => {
      const filter = {
        direction: args.direction ?? undefined,
        type: filterText(args.type),
        orderBy: args.orderBy ?? undefined,
      };
      return connect(
        listLinks(page, filter),
        { first: FIRST.read(args.first), cursor: args.after, info },
        (link) => link,
      );
    },
  }),
);
