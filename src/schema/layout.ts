import type { Layout, LayoutSpan } from "../mirror/model.ts";
import { builder } from "./builder.ts";
import { WikiPassageRef } from "./refs.ts";

const nullable = true;

const WikiSpanKindRef = builder.enumType("WikiSpanKind", {
  description: "What a span is. More may be added.",
  values: {
    CELL: { description: "A cell of a table's row." },
    HEADER_CELL: { description: "A cell of a table's header." },
    CODE: { description: "Code within a line." },
    LINK: { description: "A link that leads out of the folder." },
  } as const,
});

const WikiSpanRef = builder.objectRef<LayoutSpan>("WikiSpan").implement({
  description: "A part of a passage's text.",
  fields: (t) => ({
    kind: t.expose("kind", { type: WikiSpanKindRef, description: "What it is." }),
    start: t.exposeInt("start", { description: "Its offset in text, in UTF-16 units." }),
    end: t.exposeInt("end", { description: "The offset just past it." }),
    url: t.exposeString("url", { nullable, description: "A link's address as it was written, with any scheme." }),
  }),
});

const WikiLayoutRef = builder.objectRef<Layout>("WikiLayout").implement({
  description: "What a passage's plain text leaves out. None of it is searched.",
  fields: (t) => ({
    number: t.exposeString("number", { nullable, description: 'That of an item in a numbered list, such as "3.".' }),
    spans: t.field({ type: [WikiSpanRef], description: "Outer ones first.", resolve: ({ spans = [] }) => spans }),
    codeAbove: t.stringList({
      description: "The blocks of code that a Markdown note opens with, on its first passage.",
      resolve: ({ codeAbove = [] }) => codeAbove,
    }),
    codeBelow: t.stringList({
      description: "The blocks of code that follow it in a Markdown note.",
      resolve: ({ codeBelow = [] }) => codeBelow,
    }),
  }),
});

builder.objectField(WikiPassageRef, "layout", (t) =>
  t.field({
    type: WikiLayoutRef,
    nullable,
    description: "For showing it as it was written. Null where text says it all, on Tiro, and with whole notes off.",
    resolve: ({ wiki, passage }) => wiki.mirror.layouts.get(passage.id),
  }),
);
