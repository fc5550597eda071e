import type { Passage } from "../mirror/model.ts";
import type { PassageFilter, PassageOrder, PeriodCount } from "../mirror/passage-search.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import { checkChoice, countPages, filterOf, keyAround, type WikiPassage } from "../wiki/passages.ts";
import { timelineOf } from "../wiki/timeline.ts";
import { inTurn } from "../wiki/turns.ts";
import type { Wiki } from "../wiki/wiki.ts";
import { ABOUT, Bounded, filterText, readAbout, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { AFTER_DESCRIPTION, type Connection, connect, type Paging, plainConnection } from "./connection.ts";
import { FOLDER_DESCRIPTION } from "./note.ts";
import { MAX_CHARS, WikiPassageKindRef } from "./passage.ts";
import { WikiNoteRef, WikiPageCountRef, WikiPassageRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);
const FIRST_IN_NOTE = new Bounded("first", 50);
const FIRST_PERIODS = new Bounded("first", 60);
const nullable = true;

/** All the passages that a connection is a stretch of. */
interface Found {
  wiki: Wiki;
  filter: PassageFilter;
}

const WikiPassageOrderRef = builder.enumType("WikiPassageOrder", {
  description: "An order of passages. Undated ones come last, and those of one note keep their order.",
  values: {
    RELEVANCE: { description: "The best match for text first, by BM25. Without text, the same as NEWEST." },
    NEWEST: { description: "The latest first." },
    OLDEST: { description: "The earliest first." },
  } as const,
});

const WikiPageRoleRef = builder.enumType("WikiPageRole", {
  description: "How a page has to do with a passage.",
  values: {
    ANY: { description: "MENTIONED or SPEAKER." },
    MENTIONED: { description: "The passage names it, other than in a speaker's label or a list of attendees." },
    SPEAKER: { description: "They said it. Not on Tiro." },
    PARTICIPANT: { description: "The passage lists them as an attendee. Not on Tiro." },
  } as const,
});

const WikiTimeUnitRef = builder.enumType("WikiTimeUnit", {
  description: "The length of a period, in UTC.",
  values: {
    DAY: { description: "A day." },
    WEEK: { description: "A week, from Monday." },
    MONTH: { description: "A calendar month." },
    YEAR: { description: "A calendar year." },
  } as const,
});

const WikiPeriodRef = builder.objectRef<PeriodCount>("WikiPeriod").implement({
  description: "One period of a timeline.",
  fields: (t) => ({
    start: t.field({
      type: "DateTime",
      description: "When it begins.",
      resolve: ({ start }) => new Date(start).toISOString(),
    }),
    count: t.exposeInt("count", { description: "How many passages lie in it." }),
    noteCount: t.exposeInt("noteCount", { description: "How many notes those are in." }),
  }),
});

const WikiPassageConnectionRef = plainConnection<WikiPassage, Found>(WikiPassageRef, "passages");

builder.objectFields(WikiPassageConnectionRef, (t) => ({
  pages: t.field({
    type: [WikiPageCountRef],
    nullable,
    description: "The pages in all passages that pass the filters, the most frequent first, less those in about.",
    args: {
      role: t.arg({
        type: WikiPageRoleRef,
        defaultValue: "ANY",
        description: "What counts. A list of attendees counts only for PARTICIPANT.",
      }),
      subtype: t.arg.string({ description: "Only pages of this entitySubtype, such as PERSON, in any case." }),
      first: t.arg.int(FIRST.options("The most pages to return.")),
    },
    resolve: ({ wiki, filter }, { role, subtype, first }) =>
      countPages(wiki, filter, role ?? "ANY", filterText(subtype), FIRST.read(first)),
  }),
  pageCount: t.int({
    nullable,
    description: "How many pages there are in all, as pages would list them.",
    args: {
      role: t.arg({ type: WikiPageRoleRef, defaultValue: "ANY", description: "As for pages." }),
      subtype: t.arg.string({ description: "As for pages." }),
    },
    resolve: ({ wiki, filter }, { role, subtype }) =>
      countPages(wiki, filter, role ?? "ANY", filterText(subtype), 1)[0]?.total ?? 0,
  }),
  timeline: t.field({
    type: [WikiPeriodRef],
    nullable,
    description:
      "All dated passages that pass the filters, by period: oldest first, from the first that has any to the last, empty ones included.",
    args: {
      unit: t.arg({ type: WikiTimeUnitRef, defaultValue: "MONTH", description: "The length of a period." }),
      first: t.arg.int(FIRST_PERIODS.options("The most periods to return. The latest are kept.")),
    },
    resolve: ({ wiki, filter }, { unit, first }) =>
      timelineOf(wiki, filter, unit ?? "MONTH", FIRST_PERIODS.read(first)),
  }),
}));

function connectPassages(
  found: Found,
  order: PassageOrder,
  paging: Paging<Passage>,
): Maybe<Connection<WikiPassage> & Found> {
  const { wiki, filter } = found;
  const stretch = connect(wiki.mirror.search.list(filter, order), paging, (passage) => ({
    wiki,
    passage,
    sought: { filter },
  }));
  return after(stretch, (connection) => ({ ...connection, ...found }));
}

builder.objectField(WorkspaceRef, "passages", (t) =>
  t.field({
    type: WikiPassageConnectionRef,
    nullable,
    description: `What was said: the passages that pass every filter. ${WHOLE}`,
    args: {
      text: t.arg.string({
        description:
          'Words that must all occur, in the passage or its headings, in any case and English form. Also "a phrase" and a prefix*.',
      }),
      about: t.arg.stringList(
        ABOUT.options(
          "Pages that it must all name, or lie under a heading or list item that does. Each named as for page(name:).",
        ),
      ),
      speaker: t.arg.string({ description: "Only what this person said, named as for page(name:). Not on Tiro." }),
      kind: t.arg({ type: WikiPassageKindRef, description: "Only passages of this kind. On Tiro, only TEXT." }),
      folderId: t.arg({ type: "SafeInt", description: FOLDER_DESCRIPTION }),
      since: t.arg({ type: "DateTime", description: "Only passages dated at or after this time." }),
      until: t.arg({ type: "DateTime", description: "Only passages dated before this time." }),
      orderBy: t.arg({
        type: WikiPassageOrderRef,
        description: "By default RELEVANCE with text, and otherwise NEWEST.",
      }),
      first: t.arg.int(FIRST.options("The most passages to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: async (workspace, args, _, info) => {
      const choice = {
        text: args.text ?? undefined,
        about: readAbout(args.about),
        speaker: filterText(args.speaker),
        kind: args.kind ?? undefined,
        folderId: args.folderId ?? undefined,
        since: args.since ?? undefined,
        until: args.until ?? undefined,
      };
      const wanted = args.orderBy ?? "RELEVANCE";
      const order = wanted === "RELEVANCE" && choice.text === undefined ? "NEWEST" : wanted;
      const paging = {
        scope: ["passages", workspace.guid, choice, order],
        first: FIRST.read(args.first),
        cursor: args.after,
        info,
      };
      const wiki = await workspace.wiki();
      checkChoice(wiki, choice);
      return wiki.whole(async () => {
        const filter = await inTurn(wiki, () => filterOf(wiki, choice));
        return inTurn(wiki, () => connectPassages({ wiki, filter }, order, paging));
      });
    },
  }),
);

builder.objectFields(WikiNoteRef, (t) => ({
  pages: t.field({
    type: [WikiPageCountRef],
    nullable,
    description: `The pages that it names most, leaving aside its lists of attendees and its speakers' labels. ${WHOLE}`,
    args: { first: t.arg.int(FIRST.options("The most pages to return.")) },
    resolve: ({ wiki, noteId }, args) => {
      const first = FIRST.read(args.first);
      return wiki.whole(() =>
        countPages(wiki, { noteId, isMentionsOnly: wiki.reader.hidesNotes }, "MENTIONED", undefined, first),
      );
    },
  }),
  passages: t.field({
    type: WikiPassageConnectionRef,
    nullable,
    description: `Its text, in its own order. ${WHOLE}`,
    args: {
      heading: t.arg.string({ description: "Only what lies under a heading that contains this, in any case." }),
      kind: t.arg({ type: WikiPassageKindRef, description: "Only passages of this kind. On Tiro, only TEXT." }),
      around: t.arg.id({ description: "A passage's id, to start a few passages before it. Ignored beside after." }),
      maxChars: t.arg.int(
        MAX_CHARS.optional("Ends the stretch before its text passes this, but not before its first passage."),
      ),
      first: t.arg.int(FIRST_IN_NOTE.options("The most passages to return.")),
      after: t.arg.string({ description: AFTER_DESCRIPTION }),
    },
    resolve: ({ wiki, noteId }, args, _, info) => {
      const [first, max] = [FIRST_IN_NOTE.read(args.first), MAX_CHARS.readOptional(args.maxChars)];
      const choice = { noteId, heading: filterText(args.heading)?.trim(), kind: args.kind ?? undefined };
      checkChoice(wiki, choice);
      return wiki.whole(() => {
        const filter = { ...choice, isMentionsOnly: wiki.reader.hidesNotes };
        return connectPassages({ wiki, filter }, "AS_WRITTEN", {
          scope: ["note", wiki.workspace.guid, choice],
          first,
          cursor: args.after,
          info,
          start:
            args.around == null || args.after != null ? undefined : keyAround(wiki, filter, args.around, first, max),
          budget: max === undefined ? undefined : { max, weigh: ({ text }) => text.length },
        });
      });
    },
  }),
}));
