import { excerptOf } from "../wiki/excerpt.ts";
import { closerOf, dateOf, dayOfPassage, ownersOf, speakerOf } from "../wiki/passages.ts";
import { Bounded, DAY_DESCRIPTION, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { WikiNoteRef, WikiPageCountRef, WikiPageRef, WikiPassageRef } from "./refs.ts";

const nullable = true;

export const MAX_CHARS = new Bounded("maxChars", 400, 10_000_000);

export const WikiPassageKindRef = builder.enumType("WikiPassageKind", {
  description: "What a passage is.",
  values: {
    TEXT: { description: "A paragraph, list item or table row." },
    HEADING: { description: "A heading." },
    PROPERTY: { description: "A property, or a list of attendees." },
    DECISION: { description: "Something that the note records as decided." },
    OPEN_TASK: { description: "Something still to be done. Where meetings repeat a task, only the latest is." },
    DONE_TASK: { description: "A task that is ticked off, there or in a later meeting." },
  } as const,
});

WikiPassageRef.implement({
  description: "A paragraph, list item, table row, heading or property of a note.",
  fields: (t) => ({
    id: t.id({
      description: "Unique across workspaces. In a folder it lasts until the passage's own text changes.",
      resolve: ({ passage }) => passage.guid,
    }),
    text: t.string({ description: "All of it, as plain text.", resolve: ({ passage }) => passage.text }),
    excerpt: t.string({
      description: "The text around the best match, keeping the speaker's label. An ellipsis marks each cut.",
      args: { maxChars: t.arg.int(MAX_CHARS.options("The most characters to return.")) },
      resolve: (passage, { maxChars }) => excerptOf(passage, MAX_CHARS.read(maxChars)),
    }),
    kind: t.field({ type: WikiPassageKindRef, description: "What it is.", resolve: ({ passage }) => passage.kind }),
    isInferred: t.boolean({
      description: "Its kind comes from its wording, and not from a label, a box or a heading.",
      resolve: ({ passage }) => passage.outcome?.isInferred ?? false,
    }),
    owners: t.stringList({
      description: "A task's, each as their page spells the name.",
      resolve: ownersOf,
    }),
    closedBy: t.field({
      type: WikiPassageRef,
      nullable,
      description: "The later passage that ticks this task off.",
      resolve: closerOf,
    }),
    note: t.field({
      type: WikiNoteRef,
      description: "Its note.",
      resolve: ({ wiki, passage }) => ({ wiki, noteId: passage.noteId }),
    }),
    line: t.int({
      nullable,
      description: "Where it starts in its file, from 1. Null on Tiro, and in a file with no lines, such as a PDF.",
      resolve: ({ passage }) => passage.line || null,
    }),
    headings: t.stringList({
      description: "The headings above it, outermost first, each cut to 200 characters.",
      resolve: ({ passage }) => passage.headings,
    }),
    listDepth: t.int({
      description: "1 for an item of a list, 2 for an item under that, and so on. 0 outside lists.",
      resolve: ({ passage }) => passage.listDepth,
    }),
    date: t.field({
      type: "DateTime",
      nullable,
      description: `That of the dated heading above it, or else its note's. ${WHOLE}`,
      resolve: (passage) => passage.wiki.whole(() => dateOf(passage)),
    }),
    day: t.string({
      nullable,
      description: `${DAY_DESCRIPTION} ${WHOLE}`,
      resolve: (passage) => passage.wiki.whole(() => dayOfPassage(passage)),
    }),
    speaker: t.field({
      type: WikiPageRef,
      nullable,
      description: "Who said it, where the note says so and they have a page.",
      resolve: (passage) => speakerOf(passage).page,
    }),
    speakerName: t.string({
      nullable,
      description: "Who said it, whether or not they have a page.",
      resolve: (passage) => speakerOf(passage).name,
    }),
    speakerLabel: t.string({
      nullable,
      description: 'The start of text that names the speaker, such as "AL:". Null where it has none.',
      resolve: ({ passage }) => passage.text.slice(0, passage.labelLength) || null,
    }),
    pages: t.field({
      type: [WikiPageRef],
      description: `The pages that it names. ${WHOLE}`,
      resolve: ({ wiki, passage }) =>
        wiki.whole(() => wiki.mirror.passages.pagesNamedIn(passage.id).map((guid) => wiki.page(guid))),
    }),
  }),
});

WikiPageCountRef.implement({
  description: "A page, and how often it comes up in some passages.",
  fields: (t) => ({
    page: t.expose("page", { type: WikiPageRef, description: "The page." }),
    count: t.exposeInt("count", {
      description: "In how many of the passages. For the role PARTICIPANT, in how many meetings.",
    }),
    latest: t.field({
      type: WikiPassageRef,
      description: "The latest of those passages.",
      resolve: ({ latest }) => latest,
    }),
  }),
});
