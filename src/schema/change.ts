import { checkGuid } from "../primitives/bad-input.ts";
import { after } from "../primitives/maybe.ts";
import { type Change, type Notice, subscribe } from "../wiki/changes.ts";
import { mentionIn } from "../wiki/mentions.ts";
import type { Wiki } from "../wiki/wiki.ts";
import { BoundedList, MAX_SIZE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { MentionRef, WikiNoteRef, WikiPageRef } from "./refs.ts";

const PAGE_GUIDS = new BoundedList("pageGuids", { min: 1, max: MAX_SIZE });

const WikiChangeRef = builder.objectRef<Change & { wiki: Wiki }>("WikiChange").implement({
  description: "One batch of changes to a wiki.",
  fields: (t) => ({
    pages: t.field({
      type: [WikiPageRef],
      description: "The pages that are new or changed.",
      resolve: ({ wiki, pages }) => pages.map((guid) => wiki.page(guid)),
    }),
    removedPageGuids: t.exposeIDList("removedPages", { description: "The guids of the pages that are gone." }),
    newMentions: t.field({
      type: [MentionRef],
      description: "The mentions that are new, oldest first. Each is sent once.",
      resolve: ({ wiki, mentions }) => mentions.map((mention) => mentionIn(wiki, mention)),
    }),
    notes: t.field({
      type: [WikiNoteRef],
      description: "The notes that are new or changed, as far as the mirror holds notes.",
      resolve: ({ wiki, notes }) => notes.map((noteId) => ({ wiki, noteId })),
    }),
    removedNoteIds: t.exposeIDList("removedNotes", { description: "The noteIds of the notes that are gone." }),
    truncated: t.exposeBoolean("isTruncated", { description: "One of the lists was cut at 200." }),
  }),
});

builder.subscriptionType({
  description: "Sent as server-sent events.",
  fields: (t) => ({
    wikiChanged: t.field({
      type: WikiChangeRef,
      nullable: true,
      description: "One event for each batch of changes. Subscribing starts no sync.",
      args: {
        workspaceGuid: t.arg.id({ description: "Without it, the default workspace." }),
        pageGuids: t.arg.idList(
          PAGE_GUIDS.options(`Only changes that touch these pages, from 1 to ${MAX_SIZE} of them.`),
        ),
      },
      subscribe: async (_, { workspaceGuid, pageGuids }, { directory }) => {
        const pages = pageGuids ? PAGE_GUIDS.read(pageGuids).map((guid) => checkGuid(guid, "pageGuids")) : undefined;
        const workspace =
          workspaceGuid == null ? directory.home() : directory.find(checkGuid(workspaceGuid, "workspaceGuid"));
        return subscribe(await workspace, pages);
      },
      resolve: async (notice: Notice, _, { directory }) => {
        const workspace = await directory.find(notice.workspace);
        return workspace.wiki((wiki) => after(notice.read(wiki), (change) => change && { ...change, wiki }));
      },
    }),
  }),
});
