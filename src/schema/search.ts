import { after } from "../primitives/maybe.ts";
import { type SearchHit, searchPages } from "../wiki/pages.ts";
import { Bounded, checkText, filterText } from "./arguments.ts";
import { builder } from "./builder.ts";
import { PAGE_TYPE_DESCRIPTION } from "./page.ts";
import { WikiPageRef, WorkspaceRef } from "./refs.ts";

const FIRST = new Bounded("first", 20);

const SearchHitRef = builder.objectRef<SearchHit>("SearchHit").implement({
  description: "A page that a search found.",
  fields: (t) => ({
    pageGuid: t.id({ description: "The page's guid.", resolve: ({ page }) => page.guid }),
    name: t.string({
      description: "The page's name.",
      resolve: ({ page }) => after(page.summary(), ({ name }) => name),
    }),
    pageType: t.string({
      description: "The page's type.",
      resolve: ({ page }) => after(page.summary(), ({ pageType }) => pageType),
    }),
    relevance: t.exposeFloat("relevance", {
      description: "Higher is better, within one search. A score up to 1 in a folder, and 1 / rank on Tiro.",
    }),
    page: t.expose("page", {
      type: WikiPageRef,
      description: "The page. Its description and counts cost no further call.",
    }),
  }),
});

builder.objectField(WorkspaceRef, "search", (t) =>
  t.field({
    type: [SearchHitRef],
    nullable: true,
    description: "Pages whose name matches, best first. To search the text of notes, use passages.",
    args: {
      keyword: t.arg.string({ required: true, description: "A name, or a part of one." }),
      type: t.arg.string({ description: PAGE_TYPE_DESCRIPTION }),
      first: t.arg.int(FIRST.options("The most hits to return.")),
    },
    resolve: (workspace, args) => {
      const [keyword, first] = [checkText("keyword", args.keyword), FIRST.read(args.first)];
      return workspace.wiki((wiki) => searchPages(wiki, keyword, first, filterText(args.type)));
    },
  }),
);
