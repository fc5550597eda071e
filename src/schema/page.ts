import type { Row, Summary } from "../mirror/model.ts";
import { badInput, checkGuid } from "../primitives/bad-input.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { pageByGuid, pageByGuidOrName, pageByName } from "../wiki/names.ts";
import { listPages, maybeSameAs } from "../wiki/pages.ts";
import type { Page } from "../wiki/wiki.ts";
import { Bounded, checkText, filterText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, connect, plainConnection } from "./connection.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { WikiPageRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 50);

export const PAGE_TYPE_DESCRIPTION = "Only pages of exactly this pageType, such as ENTITY or CONCEPT. Case matters.";

export const PageOrderRef = builder.enumType("PageOrder", {
  description:
    "An order of pages. One whose rank changes between two requests may be missed or repeated, but moves no other.",
  values: {
    MOST_MENTIONED: { description: "The highest mentionCount first." },
    RECENTLY_UPDATED: { description: "The latest updatedAt first." },
  } as const,
});

function ofSummary<Field extends keyof Summary>(field: Field): (page: Page) => Maybe<Summary[Field]> {
  return (page) => after(page.summary(), (summary) => summary[field]);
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
    workspace: t.field({
      type: WorkspaceRef,
      description: "Its workspace.",
      resolve: ({ wiki }, _, { directory }) => directory.find(wiki.workspace.guid, wiki.workspace.isPartial),
    }),
    name: t.string({ description: "The canonical name.", resolve: ofSummary("name") }),
    pageType: t.string({
      description: "Such as ENTITY or CONCEPT. The vocabulary is open.",
      resolve: ofSummary("pageType"),
    }),
    entitySubtype: t.string({
      nullable,
      description: "What kind of entity, such as PERSON. The vocabulary is open.",
      resolve: ofSummary("subtype"),
    }),
    extractionStatus: t.string({
      nullable,
      description:
        "How far the source has got with the page, such as EXTRACTED. In a folder, a topic that the meetings keep returning to is INFERRED.",
      resolve: ofSummary("extractionStatus"),
    }),
    mentionCount: t.int({
      nullable,
      description: "How many mentions the caller may see.",
      resolve: ofSummary("mentionCount"),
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
      resolve: ofRow("incomingLinkCount"),
    }),
    outgoingLinkCount: t.int({
      nullable,
      description: "How many links have it as their source.",
      resolve: ofRow("outgoingLinkCount"),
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
    maybeSameAs: t.field({
      type: [WikiPageRef],
      description: "People who may be this one under another name. Empty on Tiro.",
      resolve: ({ wiki, guid }) => maybeSameAs(wiki, guid).map((other) => wiki.page(other)),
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
          "The page's whole name, in any case and Unicode form. Failing that it is tried as a guid, then as an alias: on Tiro, until the wiki is synced, only of the first five search hits.",
      }),
      orByName: t.arg.boolean({ defaultValue: false, description: "If no page has that guid, try guid as a name." }),
    },
    resolve: (workspace, { guid, name, orByName }) => {
      if (guid != null && name == null) {
        checkGuid(guid, "guid");
        return workspace.wiki((wiki) => (orByName ? pageByGuidOrName : pageByGuid)(wiki, guid));
      }
      if (name == null || guid != null) throw badInput("guid", "or name must be given, and not both.");
      checkText("name", name);
      return workspace.wiki((wiki) => pageByName(wiki, name));
    },
  }),
  pages: t.field({
    type: WikiPageConnectionRef,
    nullable,
    description: "The wiki's pages, in the source's own order unless orderBy is given.",
    args: {
      type: t.arg.string({ description: PAGE_TYPE_DESCRIPTION }),
      since: t.arg({ type: "DateTime", description: "Only pages updated at or after this time." }),
      subtype: t.arg.string({ description: "Only pages of this entitySubtype, such as PERSON, in any case." }),
      extractionStatus: t.arg.string({
        description: "Only pages with this status. In a folder, UNWRITTEN finds those that nobody wrote.",
      }),
      isLinked: t.arg.boolean({ description: "Only pages with a link, or with false only those with none." }),
      orderBy: t.arg({ type: PageOrderRef, description: "Sorting reads every page that passes the filters." }),
      first: t.arg.int(FIRST.options("The most pages to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (workspace, args, _, info) => {
      const orderBy = args.orderBy ?? undefined;
      const filter = {
        type: filterText(args.type),
        since: args.since ?? undefined,
        subtype: filterText(args.subtype),
        extractionStatus: filterText(args.extractionStatus),
        isLinked: args.isLinked ?? undefined,
      };
      const paging = {
        scope: ["pages", workspace.guid, filter, orderBy],
        first: FIRST.read(args.first),
        cursor: args.after,
        info,
      };
      return workspace.wiki((wiki) => {
        const list = listPages(wiki, { ...filter, since: wiki.startOf(filter.since) }, orderBy);
        return connect(list, paging, (guid) => wiki.page(guid));
      });
    },
  }),
}));
