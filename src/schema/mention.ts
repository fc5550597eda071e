import { listMentions } from "../wiki/mentions.ts";
import { Bounded } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, connect, plainConnection } from "./connection.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { MentionRef, WikiNoteRef, WikiPageRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);
const nullable = true;

const MentionOrderRef = builder.enumType("MentionOrder", {
  description: "An order of mentions, by createdAt.",
  values: { NEWEST: { description: "The latest first." }, OLDEST: { description: "The earliest first." } } as const,
});

WikiNoteRef.implement({
  description: "The note that a mention was taken from. The wiki does not hold its full text.",
  fields: (t) => ({
    id: t.id({
      description: ID_DESCRIPTION,
      resolve: ({ page, mention }) => globalId("WikiNote", page.wiki.workspace.guid, mention.noteId),
    }),
    noteId: t.id({ description: "The source's own number for the note.", resolve: ({ mention }) => mention.noteId }),
    title: t.string({
      nullable,
      description: "Known for Markdown folders; Tiro does not give it.",
      resolve: ({ mention }) => mention.noteTitle,
    }),
    path: t.string({
      nullable,
      description: "Relative to the folder. Known for Markdown folders only.",
      resolve: ({ mention }) => mention.notePath,
    }),
  }),
});

MentionRef.implement({
  description: "A paragraph of a note that names a page.",
  fields: (t) => ({
    id: t.id({
      description: ID_DESCRIPTION,
      resolve: ({ page, mention }) => globalId("Mention", page.wiki.workspace.guid, page.guid, mention.guid),
    }),
    guid: t.id({ description: "The source's own id for the mention.", resolve: ({ mention }) => mention.guid }),
    text: t.string({ description: "The paragraph, as plain text.", resolve: ({ mention }) => mention.extractedText }),
    kind: t.string({
      description: "How the page is named, such as EXPLICIT. The vocabulary is open.",
      resolve: ({ mention }) => mention.kind,
    }),
    confidence: t.float({
      nullable,
      description: "How sure the source is that this page is meant.",
      resolve: ({ mention }) => mention.confidence,
    }),
    createdAt: t.field({
      type: "DateTime",
      description: "When it was noted.",
      resolve: ({ mention }) => mention.createdAt,
    }),
    paragraphId: t.id({
      nullable,
      description: "The source's number for the paragraph.",
      resolve: ({ mention }) => mention.paragraphId,
    }),
    paragraphUuid: t.id({
      nullable,
      description: "The source's UUID for the paragraph.",
      resolve: ({ mention }) => mention.paragraphUuid,
    }),
    sourceUserId: t.id({
      nullable,
      description: "The Tiro user whose note it is.",
      resolve: ({ mention }) => mention.sourceUserId,
    }),
    note: t.field({ type: WikiNoteRef, description: "The note that holds the paragraph.", resolve: (quote) => quote }),
    page: t.expose("page", { type: WikiPageRef, description: "The page that it names." }),
  }),
});

const MentionConnectionRef = plainConnection(MentionRef, "mentions");

builder.objectField(WikiPageRef, "mentions", (t) =>
  t.field({
    type: MentionConnectionRef,
    nullable,
    description: "The paragraphs that name the page, in the source's own order unless orderBy is given.",
    args: {
      since: t.arg({ type: "DateTime", description: "Only mentions at or after this time." }),
      until: t.arg({ type: "DateTime", description: "Only mentions before this time." }),
      orderBy: t.arg({ type: MentionOrderRef, description: "Sorting reads all of the page's mentions, 200 a call." }),
      first: t.arg.int(FIRST.options("The most mentions to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (page, args, _, info) => {
      const filter = {
        since: args.since ?? undefined,
        until: args.until ?? undefined,
        orderBy: args.orderBy ?? undefined,
      };
      const paging = { first: FIRST.read(args.first), cursor: args.after, info };
      return connect(listMentions(page, filter), paging, (mention) => ({ page, mention }));
    },
  }),
);
