import { askMany, askOne, BUDGET, type Evidence } from "../wiki/ask/ask.ts";
import { type Excerpt, pagesOf } from "../wiki/ask/excerpts.ts";
import { MAX_QUESTION } from "../wiki/ask/question.ts";
import { ABOUT, Bounded, filterText, nonBlank, readAbout, WHOLE, workspaceList } from "./arguments.ts";
import { builder } from "./builder.ts";
import { CAVEATS_DESCRIPTION, WikiCaveatRef } from "./caveat.ts";
import { FOLDER_DESCRIPTION } from "./note.ts";
import { WikiNoteRef, WikiPageRef, WikiPassageRef, WorkspaceRef } from "./refs.ts";

const MAX_CHARS = new Bounded("maxChars", BUDGET.usual, BUDGET.max, BUDGET.min);
const WORKSPACES = workspaceList("workspaceGuids");

const WikiExcerptRef = builder.objectRef<Excerpt>("WikiExcerpt").implement({
  description: "Neighbouring passages of one note that bear on a question.",
  fields: (t) => ({
    note: t.field({
      type: WikiNoteRef,
      description: "Its note.",
      resolve: ({ best }) => ({ wiki: best.wiki, noteId: best.passage.noteId }),
    }),
    passages: t.field({
      type: [WikiPassageRef],
      description: "In the note's order.",
      resolve: ({ passages }) => passages,
    }),
    best: t.field({ type: WikiPassageRef, description: "The passage to cite.", resolve: ({ best }) => best }),
    text: t.exposeString("text", {
      description:
        "A line for each passage. One that is too long for what is left of maxChars is cut around its match, with an ellipsis.",
    }),
  }),
});

const WikiEvidenceRef = builder.objectRef<Evidence>("WikiEvidence").implement({
  description: "What the notes have to say to a question. It is no answer: whoever asked reads the excerpts.",
  fields: (t) => ({
    excerpts: t.field({
      type: [WikiExcerptRef],
      description: "The best first. Empty where nothing bears on the question.",
      resolve: ({ excerpts }) => excerpts,
    }),
    pages: t.field({
      type: [WikiPageRef],
      description: "Those that the question names, then those that the excerpts name most. At most 10.",
      resolve: ({ findings, excerpts }) => pagesOf(findings, excerpts),
    }),
    isByMeaning: t.boolean({
      description: "A model's sense of meaning counted, as well as the words. It needs --embeddings.",
      resolve: ({ findings }) => findings.some(({ isByMeaning }) => isByMeaning),
    }),
    caveats: t.field({ type: [WikiCaveatRef], description: CAVEATS_DESCRIPTION, resolve: ({ caveats }) => caveats }),
  }),
});

const common = builder.args((t) => ({
  question: t.string({
    required: true,
    description: `In your own words, in at most ${MAX_QUESTION} characters. A person, a month, "decided" or "latest" in it favours such passages, and filters nothing.`,
  }),
  since: t.field({ type: "DateTime", description: "Only passages dated at or after this time." }),
  until: t.field({ type: "DateTime", description: "Only passages dated before this time." }),
  maxChars: t.int(MAX_CHARS.options("The most characters in the excerpts' texts together.")),
}));

builder.objectField(WorkspaceRef, "ask", (t) =>
  t.field({
    type: WikiEvidenceRef,
    nullable: true,
    description: `The excerpts that bear most on a question. Unlike in passages, not every word must match. ${WHOLE}`,
    args: {
      ...common,
      about: t.arg.stringList(ABOUT.options("As for passages.")),
      speaker: t.arg.string({ description: "As for passages." }),
      noteId: t.arg.id({ description: "Only passages of this note." }),
      folderId: t.arg({ type: "SafeInt", description: FOLDER_DESCRIPTION }),
    },
    resolve: (workspace, args, context) => {
      const choice = {
        about: readAbout(args.about),
        speaker: filterText(args.speaker),
        noteId: filterText(args.noteId),
        folderId: args.folderId ?? undefined,
        since: args.since ?? undefined,
        until: args.until ?? undefined,
      };
      return askOne(workspace, choice, { text: args.question, maxChars: MAX_CHARS.read(args.maxChars), context });
    },
  }),
);

builder.queryField("wikiAsk", (t) =>
  t.field({
    type: WikiEvidenceRef,
    nullable: true,
    description:
      "Workspace.ask, over several wikis at once. One that is syncing gives what it has. One that fails is a caveat, unless all do.",
    args: {
      ...common,
      workspaceGuids: t.arg.idList(
        WORKSPACES.options(
          "By guid or name. Without any, every workspace that the caller reaches and that has a wiki.",
        ),
      ),
    },
    resolve: (_, args, context) => {
      const guids = nonBlank(WORKSPACES.read(args.workspaceGuids ?? []));
      const period = { since: args.since ?? undefined, until: args.until ?? undefined };
      return askMany(guids, period, { text: args.question, maxChars: MAX_CHARS.read(args.maxChars), context });
    },
  }),
);
