import type { Note, Participant, Property } from "../mirror/model.ts";
import { badInput } from "../primitives/bad-input.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import {
  dayOfNote,
  type FoundNotes,
  findNote,
  findNotes,
  noteOf,
  noteOfPage,
  pageOfParticipant,
  type WikiNote,
} from "../wiki/notes.ts";
import type { Wiki } from "../wiki/wiki.ts";
import { ABOUT, Bounded, checkText, DAY_DESCRIPTION, filterText, readAbout, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { CAVEATS_DESCRIPTION, WikiCaveatRef } from "./caveat.ts";
import { AFTER_DESCRIPTION, type Connection, connect, plainConnection } from "./connection.ts";
import { globalId, ID_DESCRIPTION } from "./global-id.ts";
import { WikiNoteRef, WikiPageRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);
const nullable = true;

export const FOLDER_DESCRIPTION = "Only notes under this folder. On Tiro it needs whole notes.";

export const WikiParticipantRef = builder.objectRef<Participant & { wiki: Wiki }>("WikiParticipant").implement({
  description: "Someone who took part in an event.",
  fields: (t) => ({
    name: t.exposeString("name", { description: "Their name." }),
    page: t.field({
      type: WikiPageRef,
      nullable,
      description: "The page with that name or alias, if there is exactly one.",
      resolve: ({ wiki, ...participant }) => pageOfParticipant(wiki, participant),
    }),
  }),
});

const WikiPropertyRef = builder.objectRef<Property>("WikiProperty").implement({
  description: "A note's property, from its front matter or a `key:: value` line.",
  fields: (t) => ({
    name: t.exposeString("name", { description: "As it was written." }),
    values: t.exposeStringList("values", { description: "As plain text." }),
  }),
});

const WikiPropertyFilterRef = builder.inputType("WikiPropertyFilter", {
  description: "A property that a note must have.",
  fields: (t) => ({
    name: t.string({ required: true, description: "Its name, in any case." }),
    value: t.string({ description: "One of its values, whole, in any case. Without it, any value." }),
  }),
});

/** For what Tiro tells only through the note routes, which the sync reads. */
function whenWhole<Value>(note: WikiNote, read: (note: Note | undefined) => Value): Maybe<Value> {
  return note.wiki.whole(() => read(noteOf(note)));
}

WikiNoteRef.implement({
  description: "A meeting's notes, or any other file of a folder.",
  fields: (t) => ({
    id: t.id({
      description: ID_DESCRIPTION,
      resolve: ({ wiki, noteId }) => globalId("WikiNote", wiki.workspace.guid, noteId),
    }),
    noteId: t.exposeID("noteId", {
      description: "The source's own number for the note. A Tiro note that no mention leads to has its guid here.",
    }),
    workspaceGuid: t.id({ description: "The guid of its workspace.", resolve: ({ wiki }) => wiki.workspace.guid }),
    title: t.string({
      nullable,
      description: "On Tiro, null until a sync has read the note, and where a mention could not be tied to its note.",
      resolve: (note) => note.wiki.ensure({ kind: "noteDetails" }, () => noteOf(note)?.title),
    }),
    path: t.string({
      nullable,
      description: "Relative to the folder. Known for folders of notes only.",
      resolve: (note) => noteOf(note)?.path,
    }),
    url: t.string({
      nullable,
      description: `Its http or https address in Tiro. ${WHOLE}`,
      resolve: (note) => whenWhole(note, (known) => known?.url),
    }),
    date: t.field({
      type: "DateTime",
      nullable,
      description: `Null where the note states none: a file's time is not a date. A file of several meetings has that of its last. ${WHOLE}`,
      resolve: (note) => whenWhole(note, (known) => known?.date),
    }),
    day: t.string({
      nullable,
      description: `${DAY_DESCRIPTION} ${WHOLE}`,
      resolve: (note) => note.wiki.whole(() => dayOfNote(note)),
    }),
    isEvent: t.boolean({
      description: "It records a meeting or a day, and is no page. Always so on Tiro.",
      resolve: (note) => noteOf(note)?.isEvent ?? true,
    }),
    participants: t.field({
      type: [WikiParticipantRef],
      description: `Who took part. ${WHOLE}`,
      resolve: (note) =>
        whenWhole(note, (known) => known?.participants.map((one) => ({ ...one, wiki: note.wiki })) ?? []),
    }),
    tags: t.stringList({ description: "Without their #. None on Tiro.", resolve: (note) => noteOf(note)?.tags ?? [] }),
    properties: t.field({
      type: [WikiPropertyRef],
      description: "In the order in which they were written. None on Tiro.",
      resolve: (note) => noteOf(note)?.properties ?? [],
    }),
    page: t.field({
      type: WikiPageRef,
      nullable,
      description: "The page that this file is. Null for an event.",
      resolve: (note) => {
        const guid = noteOf(note)?.page;
        return guid ? note.wiki.page(guid) : null;
      },
    }),
  }),
});

builder.objectField(WikiPageRef, "note", (t) =>
  t.field({
    type: WikiNoteRef,
    nullable,
    description: "The file that the page is. Null on Tiro.",
    resolve: noteOfPage,
  }),
);

const WikiNoteConnectionRef = plainConnection<WikiNote, { found: FoundNotes }>(WikiNoteRef, "notes");

builder.objectField(WikiNoteConnectionRef, "caveats", (t) =>
  t.field({
    type: [WikiCaveatRef],
    description: CAVEATS_DESCRIPTION,
    resolve: ({ found }, _, { directory }) => found.caveats(directory),
  }),
);

builder.objectFields(WorkspaceRef, (t) => ({
  note: t.field({
    type: WikiNoteRef,
    nullable,
    description: `One note, by exactly one of noteId and path. ${WHOLE}`,
    args: {
      noteId: t.arg.id({ description: "The note's noteId." }),
      path: t.arg.string({ description: "The note's path, as WikiNote.path gives it." }),
    },
    resolve: (workspace, { noteId, path }) => {
      if (noteId != null && path == null) return workspace.whole((wiki) => findNote(wiki, { noteId }));
      if (path != null && noteId == null) return workspace.whole((wiki) => findNote(wiki, { path }));
      throw badInput("noteId", "or path must be given, and not both.");
    },
  }),
  notes: t.field({
    type: WikiNoteConnectionRef,
    nullable,
    description: `The notes that pass every filter, newest first and undated ones last. ${WHOLE}`,
    args: {
      isEvent: t.arg.boolean({
        description: "Only meetings and other events, or with false only the files that are pages.",
      }),
      about: t.arg.stringList(
        ABOUT.options("Only notes that mention every one of these pages, each named as for page(name:)."),
      ),
      participant: t.arg.string({
        description: "Only notes that they took part in: a page's name, or else a participant's, in any case.",
      }),
      tag: t.arg.string({ description: "Only notes with this tag, in any case. launch also finds launch/japan." }),
      property: t.arg({ type: WikiPropertyFilterRef, description: "Only notes with this property." }),
      folderId: t.arg({ type: "SafeInt", description: FOLDER_DESCRIPTION }),
      since: t.arg({ type: "DateTime", description: "Only notes dated at or after this time." }),
      until: t.arg({ type: "DateTime", description: "Only notes dated before this time." }),
      first: t.arg.int(FIRST.options("The most notes to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: (workspace, args, _, info) => {
      const { property } = args;
      const choice = {
        isEvent: args.isEvent ?? undefined,
        about: readAbout(args.about),
        participant: filterText(args.participant),
        tag: filterText(args.tag)?.trim().replace(/^#/, ""),
        property: property
          ? { name: checkText("property", property.name), value: filterText(property.value) }
          : undefined,
        folderId: args.folderId ?? undefined,
        since: args.since ?? undefined,
        until: args.until ?? undefined,
      };
      const paging = {
        scope: ["notes", workspace.guid, choice],
        first: FIRST.read(args.first),
        cursor: args.after,
        info,
      };
      return workspace.wiki((wiki) => {
        const connectNotes = (found: FoundNotes): Maybe<Connection<WikiNote> & { found: FoundNotes }> =>
          after(
            connect(found.ids, paging, (noteId) => ({ wiki, noteId })),
            (connection) => ({ ...connection, found }),
          );
        return wiki.whole(() => wiki.after(findNotes(wiki, choice), connectNotes));
      });
    },
  }),
}));
