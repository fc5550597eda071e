import { badInput } from "../primitives/bad-input.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { checkGuid } from "../sources/tiro/rest/routes.ts";
import type { Node, Row } from "../sources/tiro/rest/wire.ts";
import { pageByGuid, pageByName } from "../wiki/names.ts";
import type { Page } from "../wiki/page.ts";
import { listPages } from "../wiki/pages.ts";
import { Bounded, checkText, filterText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, connect, plainConnection } from "./connection.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { WikiPageRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 50);

export const PAGE_TYPE_DESCRIPTION = "Only pages of exactly this pageType, such as ENTITY or CONCEPT. Case matters.";

export const PageOrderRef = builder.enumType("PageOrder", {
  description: "An order of pages. One whose rank changes between two requests may be missed or repeated.",
  values: {
    MOST_MENTIONED: { description: "The highest mentionCount first." },
    RECENTLY_UPDATED: { description: "The latest updatedAt first." },
  } as const,
});

function ofNode<Field extends keyof Node>(field: Field): (page: Page) => Maybe<Node[Field]> {
  return (page) => after(page.node(), (node) => node[field]);
}

function ofRow<Field extends keyof Row>(field: Field): (page: Page) => Maybe<Row[Field]> {
  return (page) => after(page.row(), (row) => row[field]);
}

const nullable = true;

WikiPageRef.implement({
  description: "A person, a topic, a decision or anything else that the notes speak of.",
  fields: (t) => ({
    id: t.id({
      description: ID_DESCRIPTION,
      resolve: ({ wiki, guid }) => globalId("WikiPage", wiki.workspace.guid, guid),
    }),
    guid: t.exposeID("guid", { description: "The source's own id for the page. Unique within its workspace only." }),
    workspaceGuid: t.id({ description: "The guid of its workspace.", resolve: ({ wiki }) => wiki.workspace.guid }),
    workspace: t.field({ type: WorkspaceRef, description: "Its workspace.", resolve: ({ wiki }) => wiki.workspace }),
    name: t.string({ description: "The canonical name.", resolve: ofNode("canonicalName") }),
    pageType: t.string({
      description: "Such as ENTITY or CONCEPT. The vocabulary is open.",
      resolve: ofNode("pageType"),
    }),
    entitySubtype: t.string({
      nullable,
      description: "What kind of entity, such as PERSON. The vocabulary is open.",
      resolve: ofNode("entitySubtype"),
    }),
    extractionStatus: t.string({
      nullable,
      description: "How far the source has got with the page, such as EXTRACTED.",
      resolve: ofNode("extractionStatus"),
    }),
    mentionCount: t.int({
      nullable,
      description: "How many mentions the caller may see.",
      resolve: ofNode("mentionCountVisible"),
    }),
    description: t.string({ nullable, description: "A summary, as plain text.", resolve: ofRow("description") }),
    descriptionStatus: t.string({
      nullable,
      description: "Whether the summary has been written, such as READY.",
      resolve: ofRow("descriptionStatus"),
    }),
    regenerationAvailable: t.boolean({
      nullable,
      description: "Tiro offers to write the summary again.",
      resolve: ofRow("regenerationAvailable"),
    }),
    aliasCount: t.int({ nullable, description: "How many aliases it has.", resolve: ofRow("aliasCount") }),
    incomingLinkCount: t.int({
      nullable,
      description: "How many links have it as their target.",
      resolve: ofRow("linkCountIn"),
    }),
    outgoingLinkCount: t.int({
      nullable,
      description: "How many links have it as their source.",
      resolve: ofRow("linkCountOut"),
    }),
    createdAt: t.field({
      type: "DateTime",
      nullable,
      description: "When it first appeared.",
      resolve: ofRow("createdAt"),
    }),
    updatedAt: t.field({
      type: "DateTime",
      nullable,
      description: "When it last changed.",
      resolve: ofRow("updatedAt"),
    }),
    aliases: t.stringList({
      nullable,
      description: "Its other names. May cost a call per page.",
      resolve: (page) => page.aliases(),
    }),
  }),
});

const WikiPageConnectionRef = plainConnection(WikiPageRef, "pages");

builder.objectFields(WorkspaceRef, (t) => ({
  page: t.field({
    type: WikiPageRef,
    nullable,
    description: "One page, by exactly one of guid and name. A page that is returned exists.",
    args: {
      guid: t.arg.id({ description: "The page's guid." }),
      name: t.arg.string({
        description:
          "The page's whole name, in any case and Unicode form. Failing that it is tried as a guid, then as an alias of the first five search hits.",
      }),
    },
    resolve: (workspace, { guid, name }) => {
      if (guid != null && name == null) {
        checkGuid(guid, "guid");
        return after(workspace.wiki(), (wiki) => pageByGuid(wiki, guid));
      }
      if (name == null || guid != null) throw badInput("guid", "or name must be given, and not both.");
      checkText("name", name);
      return after(workspace.wiki(), (wiki) => pageByName(wiki, name));
    },
  }),
  pages: t.field({
    type: WikiPageConnectionRef,
    nullable,
    description: "The wiki's pages, in the source's own order unless orderBy is given.",
    args: {
      type: t.arg.string({ description: PAGE_TYPE_DESCRIPTION }),
      since: t.arg({ type: "DateTime", description: "Only pages updated at or after this time." }),
      orderBy: t.arg({ type: PageOrderRef, description: "Sorting reads every page that passes the filters." }),
      first: t.arg.int(FIRST.options("The most pages to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (workspace, args, _, info) => {
      const paging = { first: FIRST.read(args.first), cursor: args.after, info };
      const filter = {
        type: filterText(args.type),
        since: args.since ?? undefined,
        orderBy: args.orderBy ?? undefined,
      };
      return after(workspace.wiki(), (wiki) =>
        connect(listPages(wiki, filter), paging, (row) => wiki.pageOfRow(row.data, row)),
      );
    },
  }),
}));
