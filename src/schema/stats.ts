import type { Mirror } from "../mirror/mirror.ts";
import type { Count, Stats } from "../mirror/stats.ts";
import { Bounded, WHOLE } from "./arguments.ts";
import { builder } from "./builder.ts";
import { WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);

const WikiCountRef = builder.objectRef<Count>("WikiCount").implement({
  description: "A value that is in use, and how often.",
  fields: (t) => ({
    value: t.exposeString("value", { description: "The value, as a filter takes it." }),
    count: t.exposeInt("count", { description: "How many pages, links or notes have it." }),
  }),
});

const VOCABULARIES: Record<Parameters<Stats["vocabulary"]>[0], string> = {
  pageTypes: "The values of pageType",
  subtypes: "The values of entitySubtype",
  linkTypes: "The types of links",
  tags: "The notes' tags",
};

const WikiStatsRef = builder.objectRef<Mirror>("WikiStats").implement({
  description: "Figures about a whole wiki.",
  fields: (t) => ({
    pageCount: t.int({ description: "How many pages it has.", resolve: ({ stats }) => stats.total("pages") }),
    linkCount: t.int({ description: "How many links.", resolve: ({ links }) => links.all().count() }),
    mentionCount: t.int({ description: "How many mentions.", resolve: ({ stats }) => stats.total("mentions") }),
    noteCount: t.int({ description: "How many notes.", resolve: ({ stats }) => stats.total("notes") }),
    firstDate: t.field({
      type: "DateTime",
      nullable: true,
      description: "That of the oldest dated note.",
      resolve: ({ stats }) => stats.date("first"),
    }),
    lastDate: t.field({
      type: "DateTime",
      nullable: true,
      description: "That of the newest dated note.",
      resolve: ({ stats }) => stats.date("last"),
    }),
    ...Object.fromEntries(
      (Object.keys(VOCABULARIES) as (keyof typeof VOCABULARIES)[]).map((name) => [
        name,
        t.field({
          type: [WikiCountRef],
          description: `${VOCABULARIES[name]}, the most frequent first.`,
          args: { first: t.arg.int(FIRST.options("The most values to return.")) },
          resolve: ({ stats }, { first }) => stats.vocabulary(name, FIRST.read(first)),
        }),
      ]),
    ),
  }),
});

builder.objectField(WorkspaceRef, "stats", (t) =>
  t.field({
    type: WikiStatsRef,
    nullable: true,
    description: `Counts, dates, and the types and tags in use. ${WHOLE}`,
    resolve: (workspace) => workspace.whole(({ mirror }) => mirror),
  }),
);
