import { after } from "../primitives/maybe.ts";
import { listSharedNotes, mentionIn, type SharedNote } from "../wiki/mentions.ts";
import { guidsOf } from "../wiki/names.ts";
import { Bounded, BoundedList, checkText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, connect, plainConnection } from "./connection.ts";
import { MentionRef, WikiNoteRef, WorkspaceRef } from "./refs.ts";

const NAMES = new BoundedList("names", { min: 2, max: 5 });
const FIRST = new Bounded("first", 20);

const FIRST_PER_PAGE = new Bounded("firstPerPage", 1);

const SharedNoteRef = builder.objectRef<SharedNote>("SharedNote");

SharedNoteRef.implement({
  description: "A note in which several pages come up together.",
  fields: (t) => ({
    note: t.field({ type: WikiNoteRef, description: "The note.", resolve: (shared) => shared }),
    mentions: t.field({
      type: [MentionRef],
      description: "Each page's mentions in the note. A paragraph that names two of them appears once for each.",
      args: {
        firstPerPage: t.arg.int(
          FIRST_PER_PAGE.optional(
            "The most for each page, taking first the paragraphs that name the most of them. Without it, all.",
          ),
        ),
      },
      resolve: ({ wiki, noteId, pages, since }, args) => {
        const mentions = wiki.mirror.mentions.inNote(
          noteId,
          pages,
          since,
          FIRST_PER_PAGE.readOptional(args.firstPerPage),
        );
        return mentions.map((mention) => mentionIn(wiki, mention));
      },
    }),
    mentionCount: t.int({
      description: "How many mentions of those pages the note has.",
      resolve: ({ wiki, noteId, pages, since }) => wiki.mirror.mentions.inNote(noteId, pages, since).length,
    }),
  }),
});

const SharedNoteConnectionRef = plainConnection(SharedNoteRef, "shared notes");

builder.objectField(WorkspaceRef, "sharedNotes", (t) =>
  t.field({
    type: SharedNoteConnectionRef,
    nullable: true,
    description: "Notes that mention every one of several pages, newest first.",
    args: {
      names: t.arg.stringList({
        required: true,
        ...NAMES.options("From 2 to 5 pages, each named as for page(name:)."),
      }),
      since: t.arg({ type: "DateTime", description: "Only mentions at or after this time count." }),
      first: t.arg.int(FIRST.options("The most notes to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (workspace, args, _, info) => {
      const names = NAMES.read(args.names).map((name) => checkText("names", name));
      const [first, since] = [FIRST.read(args.first), args.since ?? undefined];
      return workspace.wiki((wiki) =>
        wiki.after(guidsOf(wiki, names), (pages) => {
          const paging = {
            scope: ["shared", workspace.guid, pages.toSorted(), since],
            first,
            cursor: args.after,
            info,
          };
          const notes = listSharedNotes(wiki, pages, since);
          return after(notes, (list) => connect(list, paging, (noteId) => ({ wiki, noteId, pages, since })));
        }),
      );
    },
  }),
);
