import type { GraphQLResolveInfo } from "graphql";
import type { Entry, Key } from "../mirror/list.ts";
import { itemsOf } from "../mirror/list.ts";
import type { Passage } from "../mirror/model.ts";
import type { PageRole, PassageOrder, PeriodCount } from "../mirror/passage-search.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { Found } from "../wiki/found.ts";
import { countPages, findPassages, keyAround, served, type WikiPageCount, type WikiPassage } from "../wiki/passages.ts";
import { timelineOf } from "../wiki/timeline.ts";
import { ABOUT, Bounded, filterText, readAbout, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { CAVEATS_DESCRIPTION, WikiCaveatRef } from "./caveat.ts";
import {
  AFTER_DESCRIPTION,
  type Connection,
  connectionOf,
  type Paging,
  plainConnection,
  selectsItems,
  startOf,
  stretchOf,
} from "./connection.ts";
import { selects } from "./lookahead.ts";
import { FOLDER_DESCRIPTION } from "./note.ts";
import { MAX_CHARS, WikiPassageKindRef } from "./passage.ts";
import { WikiNoteRef, WikiPageCountRef, WikiPassageRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);
const FIRST_IN_NOTE = new Bounded("first", 50);
const FIRST_PERIODS = new Bounded("first", 60);
const nullable = true;

type PassageConnection = Connection<WikiPassage> & { found: Found };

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
    SPEAKER: { description: "They said it." },
    PARTICIPANT: { description: "The passage lists them as an attendee." },
  } as const,
});

const WikiTimeUnitRef = builder.enumType("WikiTimeUnit", {
  description: "The length of a period, which goes by the days where the meetings were.",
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
      description: "Its first day, as midnight UTC.",
      resolve: ({ start }) => new Date(start).toISOString(),
    }),
    count: t.exposeInt("count", { description: "How many passages lie in it." }),
    noteCount: t.exposeInt("noteCount", { description: "How many notes those are in." }),
  }),
});

export const WikiPassageConnectionRef = plainConnection<WikiPassage, { found: Found }>(WikiPassageRef, "passages");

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
    resolve: ({ found }, { role, subtype, first }, _, info) =>
      pagesIn(found, role ?? "ANY", filterText(subtype), FIRST.read(first), info),
  }),
  pageCount: t.int({
    nullable,
    description: "How many pages there are in all, as pages would list them.",
    args: {
      role: t.arg({ type: WikiPageRoleRef, defaultValue: "ANY", description: "As for pages." }),
      subtype: t.arg.string({ description: "As for pages." }),
    },
    resolve: ({ found: { wiki, filter } }, { role, subtype }) =>
      countPages(wiki, filter, role ?? "ANY", filterText(subtype), 1)[0]?.total ?? 0,
  }),
  timeline: t.field({
    type: [WikiPeriodRef],
    nullable,
    description:
      "All dated passages that pass the filters, by period: oldest first, from the first that has any to the last, empty ones included.",
    args: {
      unit: t.arg({ type: WikiTimeUnitRef, defaultValue: "MONTH", description: "The length of a period." }),
      compact: t.arg.boolean({
        defaultValue: false,
        description: "Leaves out the empty periods, unless all periods fit within first.",
      }),
      first: t.arg.int(FIRST_PERIODS.options("The most periods to return. The latest are kept.")),
    },
    resolve: ({ found: { wiki, filter } }, { unit, compact, first }) =>
      timelineOf(wiki, filter, unit ?? "MONTH", FIRST_PERIODS.read(first), compact === true),
  }),
  caveats: t.field({
    type: [WikiCaveatRef],
    description: CAVEATS_DESCRIPTION,
    resolve: ({ found }, _, { directory }) => found.caveats(directory),
  }),
}));

/** Counts may rest on old parts, so passages are confirmed only where `latest` would show them. */
export function pagesIn(
  found: Found,
  role: PageRole,
  subtype: string | undefined,
  first: number,
  info: GraphQLResolveInfo,
): Maybe<WikiPageCount[]> {
  const count = (): WikiPageCount[] => countPages(found.wiki, found.filter, role, subtype, first);
  if (!selects(info, (field) => field === "latest")) return count();
  return found.confirm(
    count,
    (counts) => counts.map(({ latest }) => latest.passage),
    (counts, isConfirmed) => counts.filter(({ latest }) => isConfirmed(latest.passage)),
  );
}

/** `within` bounds the stretch by its text, and says where it starts without a cursor. */
export function connectPassages(
  found: Found,
  order: PassageOrder,
  paging: Paging,
  within: { maxChars?: number; start?: Key } = {},
): Maybe<PassageConnection> {
  const { wiki, filter } = found;
  const list = wiki.mirror.search.list(filter, order);
  const start = startOf(paging) ?? within.start;
  return found.confirm(
    () => {
      const read = selectsItems(paging) ? list.read(start, paging.first + 1) : [];
      return stretchOf(read, Math.min(paging.first, countWithin(read, within.maxChars)), start);
    },
    ({ entries }) => entries.map(({ item }) => item),
    (stretch, isConfirmed) => {
      const shown = stretch.entries.filter(({ item }) => isConfirmed(item));
      return {
        ...connectionOf(stretch, list, paging, (passage) => ({ wiki, passage, sought: { filter } }), shown),
        found,
      };
    },
  );
}

/** How many of the passages fit in `maxChars`. The first always does. */
function countWithin(entries: Entry<Passage>[], maxChars = Infinity): number {
  let left = maxChars;
  const firstTooMany = entries.findIndex(({ item }) => {
    left -= item.text.length;
    return left < 0;
  });
  return firstTooMany < 0 ? entries.length : Math.max(1, firstTooMany);
}

builder.objectField(WorkspaceRef, "passages", (t) =>
  t.field({
    type: WikiPassageConnectionRef,
    nullable,
    description: `What was said: the passages that pass every filter. ${WHOLE}`,
    args: {
      text: t.arg.string({
        description:
          'Words that must all occur, in the passage or the headings and list items above it, in any case and English form. Also "a phrase" and a prefix*.',
      }),
      about: t.arg.stringList(
        ABOUT.options(
          "Pages that it must all name, or lie under a heading or list item that does. Each named as for page(name:).",
        ),
      ),
      speaker: t.arg.string({ description: "Only what this person said, named as for page(name:)." }),
      kind: t.arg({ type: WikiPassageKindRef, description: "Only passages of this kind." }),
      owner: t.arg.string({ description: "Only the tasks of this person: a page's name, or else an owner's." }),
      isInferred: t.arg.boolean({ description: "Only passages whose isInferred is this." }),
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
    resolve: (workspace, args, _, info) => {
      const choice = {
        text: args.text ?? undefined,
        about: readAbout(args.about),
        speaker: filterText(args.speaker),
        kind: args.kind ?? undefined,
        owner: filterText(args.owner),
        isInferred: args.isInferred ?? undefined,
        folderId: args.folderId ?? undefined,
        since: args.since ?? undefined,
        until: args.until ?? undefined,
      };
      const wanted = args.orderBy ?? "RELEVANCE";
      const order = wanted === "RELEVANCE" && choice.text === undefined ? "NEWEST" : wanted;
      const paging = {
        scope: ["Workspace.passages", workspace.guid, choice, order],
        first: FIRST.read(args.first),
        cursor: args.after,
        info,
      };
      return workspace.wiki((wiki) => findPassages(wiki, choice, (found) => connectPassages(found, order, paging)));
    },
  }),
);

builder.objectFields(WikiNoteRef, (t) => ({
  pages: t.field({
    type: [WikiPageCountRef],
    nullable,
    description: `The pages that it names most, leaving aside its lists of attendees and its speakers' labels. ${WHOLE}`,
    args: { first: t.arg.int(FIRST.options("The most pages to return.")) },
    resolve: ({ wiki, noteId }, args, _, info) => {
      const first = FIRST.read(args.first);
      return findPassages(wiki, { noteId }, (found) => pagesIn(found, "MENTIONED", undefined, first, info));
    },
  }),
  outline: t.field({
    type: [WikiPassageRef],
    description: `Its headings. ${WHOLE}`,
    resolve: ({ wiki, noteId }) =>
      wiki.whole(() => served(wiki, () => itemsOf(wiki.mirror.search.list({ noteId, kind: "HEADING" }, "AS_WRITTEN")))),
  }),
  passages: t.field({
    type: WikiPassageConnectionRef,
    nullable,
    description: `Its text, in its own order. ${WHOLE}`,
    args: {
      heading: t.arg.string({ description: "Only what lies under a heading that contains this, in any case." }),
      kind: t.arg({ type: WikiPassageKindRef, description: "Only passages of this kind." }),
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
      const paging = { scope: ["WikiNote.passages", wiki.workspace.guid, choice], first, cursor: args.after, info };
      const around = args.after == null ? args.around : undefined;
      return findPassages(wiki, choice, (found) => {
        const start = around == null ? undefined : keyAround(wiki, found.filter, around, first, max);
        return connectPassages(found, "AS_WRITTEN", paging, { maxChars: max, start });
      });
    },
  }),
}));
