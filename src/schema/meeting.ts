import { after } from "../primitives/maybe.ts";
import { Found } from "../wiki/found.ts";
import { dayOfMeeting, type FoundMeetings, findMeetings, participantsOf, type WikiMeeting } from "../wiki/meetings.ts";
import { noteOf } from "../wiki/notes.ts";
import { ABOUT, Bounded, DAY_DESCRIPTION, filterText, readAbout, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { CAVEATS_DESCRIPTION, WikiCaveatRef } from "./caveat.ts";
import { AFTER_DESCRIPTION, connect, plainConnection } from "./connection.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { WikiParticipantRef } from "./note.ts";
import { WikiPassageKindRef } from "./passage.ts";
import { connectPassages, pagesIn, WikiPassageConnectionRef } from "./passage-list.ts";
import { WikiNoteRef, WikiPageCountRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);
const nullable = true;

const WikiMeetingRef = builder.objectRef<WikiMeeting>("WikiMeeting");

WikiMeetingRef.implement({
  description: "An event, or one dated section of a file that holds several. The files that it left are one meeting.",
  fields: (t) => ({
    id: t.id({
      description: ID_DESCRIPTION,
      resolve: ({ wiki, meeting }) => globalId("WikiMeeting", wiki.workspace.guid, meeting.guid),
    }),
    title: t.string({
      nullable,
      description: "Its note's title, or its section's heading.",
      resolve: ({ wiki, meeting: { title, noteId } }) => title ?? noteOf({ wiki, noteId })?.title,
    }),
    day: t.string({ nullable, description: DAY_DESCRIPTION, resolve: dayOfMeeting }),
    note: t.field({
      type: WikiNoteRef,
      description: "Its note. Of several, the minutes rather than a transcript.",
      resolve: ({ wiki, meeting }) => ({ wiki, noteId: meeting.noteId }),
    }),
    participants: t.field({
      type: [WikiParticipantRef],
      description: "Who was listed, and who spoke.",
      resolve: (meeting) => participantsOf(meeting).map((one) => ({ ...one, wiki: meeting.wiki })),
    }),
    pages: t.field({
      type: [WikiPageCountRef],
      description: "What it was about: the pages that it names most, with attendees who have no file last.",
      args: { first: t.arg.int(FIRST.options("The most pages to return.")) },
      resolve: ({ wiki, filter: { meeting, origin } }, { first }, _, info) =>
        pagesIn(new Found(wiki, { meeting, origin }), "MENTIONED", undefined, FIRST.read(first), info),
    }),
    passages: t.field({
      type: WikiPassageConnectionRef,
      nullable,
      description: "Those of its passages that pass the list's text and about: by relevance under text, else in order.",
      args: {
        kind: t.arg({ type: WikiPassageKindRef, description: "Only passages of this kind." }),
        first: t.arg.int(FIRST.options("The most passages to return.")),
        after: t.arg.string({ description: AFTER_DESCRIPTION }),
      },
      resolve: ({ wiki, filter: ofList }, args, _, info) => {
        const filter = { ...ofList, kind: args.kind ?? undefined };
        const scope = ["WikiMeeting.passages", wiki.workspace.guid, filter];
        const paging = { scope, first: FIRST.read(args.first), cursor: args.after, info };
        return connectPassages(new Found(wiki, filter), filter.terms ? "RELEVANCE" : "NEWEST", paging);
      },
    }),
  }),
});

const WikiMeetingConnectionRef = plainConnection<WikiMeeting, { found: FoundMeetings }>(WikiMeetingRef, "meetings");

builder.objectField(WikiMeetingConnectionRef, "caveats", (t) =>
  t.field({
    type: [WikiCaveatRef],
    description: CAVEATS_DESCRIPTION,
    resolve: ({ found }, _, { directory }) => found.caveats(directory),
  }),
);

builder.objectField(WorkspaceRef, "meetings", (t) =>
  t.field({
    type: WikiMeetingConnectionRef,
    nullable,
    description: `The meetings that pass every filter, newest first and undated ones last. ${WHOLE}`,
    args: {
      text: t.arg.string({ description: "Only those with a passage that has these words, as for passages." }),
      about: t.arg.stringList(ABOUT.options("Only those with a passage about all of these pages, as for passages.")),
      participant: t.arg.string({ description: "Only those that they took part in, as for notes." }),
      since: t.arg({ type: "DateTime", description: "Only meetings from this day or time on." }),
      until: t.arg({ type: "DateTime", description: "Only meetings before this day or time." }),
      first: t.arg.int(FIRST.options("The most meetings to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (workspace, args, _, info) => {
      const choice = {
        text: args.text ?? undefined,
        about: readAbout(args.about),
        participant: filterText(args.participant),
        since: args.since ?? undefined,
        until: args.until ?? undefined,
      };
      const scope = ["meetings", workspace.guid, choice];
      const paging = { scope, first: FIRST.read(args.first), cursor: args.after, info };
      return workspace.wiki((wiki) =>
        findMeetings(wiki, choice, (found) =>
          after(connect(found.list, paging, found.toMeeting), (connection) => ({ ...connection, found })),
        ),
      );
    },
  }),
);
