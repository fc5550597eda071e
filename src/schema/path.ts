import { pagesByName } from "../wiki/names.ts";
import { findPath, type Path } from "../wiki/path.ts";
import type { Page } from "../wiki/wiki.ts";
import { Bounded, checkText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { EdgeRef, WikiPageRef, WorkspaceRef } from "./refs.ts";

const MAX_HOPS = new Bounded("maxHops", 4, 6);

const WikiPathRef = builder.objectRef<Path>("WikiPath").implement({
  description: "A chain of links between two pages.",
  fields: (t) => ({
    pages: t.expose("pages", {
      type: [WikiPageRef],
      description: "From the first page to the last; empty when no chain was found.",
    }),
    links: t.expose("links", {
      type: [EdgeRef],
      description: "The link between each page and the next. It may point either way.",
    }),
    isExhaustive: t.exposeBoolean("isExhaustive", {
      description: "False when the search ran out of calls, so that a chain, or a shorter one, may exist.",
    }),
  }),
});

builder.objectField(WorkspaceRef, "path", (t) =>
  t.field({
    type: WikiPathRef,
    nullable: true,
    description:
      "A shortest chain of links between two pages, following links in either direction. In a folder or a synced wiki it is always the one through the least linked pages.",
    args: {
      from: t.arg.string({ required: true, description: "The first page, named as for page(name:)." }),
      to: t.arg.string({ required: true, description: "The last page, named as for page(name:)." }),
      maxHops: t.arg.int(MAX_HOPS.options("The most links that the chain may have.")),
    },
    resolve: (workspace, args) => {
      const [from, to] = [checkText("from", args.from), checkText("to", args.to)];
      const maxHops = MAX_HOPS.read(args.maxHops);
      return workspace.wiki((wiki) =>
        wiki.after(pagesByName(wiki, [from, to]), ([start, end]) => findPath(start as Page, end as Page, maxHops)),
      );
    },
  }),
);
