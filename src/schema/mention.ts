import { listMentions, mentionIn } from "../wiki/mentions.ts";
import { pageByName } from "../wiki/names.ts";
import { passageOf } from "../wiki/passages.ts";
import { Bounded, filterText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, connect, plainConnection } from "./connection.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { MentionRef, WikiNoteRef, WikiPageRef, WikiPassageRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);
const nullable = true;

const MentionOrderRef = builder.enumType("MentionOrder", {
  description: "An order of mentions, by date. Undated ones come last.",
  values: { NEWEST: { description: "The latest first." }, OLDEST: { description: "The earliest first." } } as const,
});

MentionRef.implement({
  description: "A paragraph of a note that names a page.",
  fields: (t) => ({
    id: t.id({
      description: ID_DESCRIPTION,
      resolve: ({ wiki, mention }) => globalId("Mention", wiki.workspace.guid, mention.page, mention.guid),
    }),
    guid: t.exposeID("guid", { description: "The source's own id for the mention." }),
    text: t.string({
      description:
        "The paragraph, as plain text. In a folder, a long one is cut to about 500 characters around the name, keeping the speaker's label; passage.text is whole.",
      resolve: ({ mention }) => mention.text,
    }),
    kind: t.string({
      description: "How the page is named, such as EXPLICIT. The vocabulary is open.",
      resolve: ({ mention }) => mention.kind,
    }),
    confidence: t.float({
      nullable,
      description: "How sure the source is that this page is meant.",
      resolve: ({ mention }) => mention.confidence,
    }),
    createdAt: t.expose("createdAt", {
      type: "DateTime",
      description: "When it was noted. Where the note has no date, it is the file's time.",
    }),
    date: t.field({
      type: "DateTime",
      nullable,
      description: "createdAt, or null where the note has no date.",
      resolve: ({ mention }) => (mention.isDated ? mention.createdAt : null),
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
    note: t.field({
      type: WikiNoteRef,
      description: "The note that holds the paragraph.",
      resolve: ({ wiki, mention }) => ({ wiki, noteId: mention.noteId }),
    }),
    passage: t.field({
      type: WikiPassageRef,
      nullable,
      description:
        "The whole paragraph, with its line and headings. It costs a call only where its text has to be read again.",
      resolve: passageOf,
    }),
    page: t.field({
      type: WikiPageRef,
      description: "The page that it names.",
      resolve: ({ wiki, mention }) => wiki.page(mention.page),
    }),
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
      proseFirst: t.arg.boolean({
        defaultValue: false,
        description: "Puts properties, such as a list of attendees, last.",
      }),
      preferWith: t.arg.string({
        description: "Puts first the paragraphs that are known to name this page too. Named as for page(name:).",
      }),
      first: t.arg.int(FIRST.options("The most mentions to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (page, args, _, info) => {
      const { wiki, guid } = page;
      const [first, preferred] = [FIRST.read(args.first), filterText(args.preferWith)];
      const [since, until, orderBy] = [args.since ?? undefined, args.until ?? undefined, args.orderBy ?? undefined];
      const isProseFirst = args.proseFirst === true;
      return wiki.after(preferred === undefined ? undefined : pageByName(wiki, preferred), (preferWith) => {
        const paging = {
          scope: ["mentions", wiki.workspace.guid, guid, { since, until, orderBy, isProseFirst }, preferWith?.guid],
          first,
          cursor: args.after,
          info,
        };
        return connect(listMentions(page, { since, until, orderBy, isProseFirst, preferWith }), paging, (mention) =>
          mentionIn(wiki, mention),
        );
      });
    },
  }),
);
