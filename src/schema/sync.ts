import type { SyncState } from "../sources/source.ts";
import { builder } from "./builder.ts";
import { WorkspaceRef } from "./refs.ts";

const WikiSyncRef = builder.objectRef<SyncState>("WikiSync").implement({
  description: "How much of a wiki the gateway's mirror holds.",
  fields: (t) => ({
    isComplete: t.exposeBoolean("isComplete", {
      description: "Nothing known is left to read, notes included where they can be had.",
    }),
    wasComplete: t.boolean({
      description:
        "The gateway has reported this mirror complete, now or earlier. It stays true while the mirror catches up with a change.",
      resolve: ({ isComplete, wasComplete = isComplete }) => wasComplete,
    }),
    isRunning: t.boolean({
      description: "A sync from Tiro has begun, and is not complete.",
      resolve: ({ isRunning = false }) => isRunning,
    }),
    isOff: t.boolean({
      description: "The gateway's settings forbid it to sync from Tiro.",
      resolve: ({ isOff = false }) => isOff,
    }),
    pagesDone: t.exposeInt("pagesDone", { description: "How many pages it holds with their links and mentions." }),
    pagesTotal: t.exposeInt("pagesTotal", {
      nullable: true,
      description: "How many there are. Null until they have been listed.",
    }),
    hasWholeNotes: t.exposeBoolean("hasWholeNotes", {
      description: "It holds all of each note. Otherwise it holds only the paragraphs that name a page.",
    }),
    notice: t.exposeString("notice", {
      nullable: true,
      description: "In words, why it has stopped or holds less than was asked for.",
    }),
  }),
});

builder.objectField(WorkspaceRef, "sync", (t) =>
  t.field({
    type: WikiSyncRef,
    nullable: true,
    description: "How much of the wiki is mirrored. Asking starts no sync, and does not wait for a folder to load.",
    resolve: (workspace) => workspace.sync(),
  }),
);
