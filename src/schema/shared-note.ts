import { pageByName } from "../wiki/names.ts";
import { listSharedNotes, type SharedNote } from "../wiki/shared-notes.ts";
import { Bounded, checkLength, checkText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, connect, plainConnection } from "./connection.ts";
import { MentionRef, WikiNoteRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);

const SharedNoteRef = builder.objectRef<SharedNote>("SharedNote");

SharedNoteRef.implement({
  description: "A note in which several pages come up together.",
  fields: (t) => ({
    note: t.field({ type: WikiNoteRef, description: "The note.", resolve: ({ quotes }) => quotes[0] }),
    mentions: t.expose("quotes", {
      type: [MentionRef],
      description: "Each page's mentions in the note. A paragraph that names two of them appears once for each.",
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
      names: t.arg.stringList({ required: true, description: "From 2 to 5 pages, each named as for page(name:)." }),
      since: t.arg({ type: "DateTime", description: "Only mentions at or after this time count." }),
      first: t.arg.int(FIRST.options("The most notes to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: async (workspace, args, _, info) => {
      const names = checkLength("names", args.names, 2, 5).map((name) => checkText("names", name));
      const paging = { first: FIRST.read(args.first), cursor: args.after, info };
      const wiki = await workspace.wiki();
      const pages = await Promise.all(names.map(async (name) => pageByName(wiki, name)));
      return connect(listSharedNotes(pages, args.since ?? undefined), paging, (note) => note);
    },
  }),
);
