import {
  ExplorerLinksDocument,
  type LinkLineFragment,
  type PageDotFragment,
} from "../../operations/generated/graphql.ts";
import { query, required } from "../client.ts";
import { el, isNarrow } from "../dom.ts";
import { count } from "../words.ts";
import { section } from "./section.ts";
import { pageRow, type View } from "./view.ts";

/** Every link that the list gains is added to the graph too, around the page. */
export function linksSection(view: View, page: PageDotFragment): HTMLElement {
  const { workspace, signal } = view;
  const pages = new Map([[page.guid, page]]);
  const links: LinkLineFragment[] = [];
  view.draw({ shape: "ring", pages: [page], links, caption: "", truncated: false });
  return section({
    title: "Links",
    signal,
    async read(after) {
      const variables = { workspace, page: page.guid, first: isNarrow() ? 8 : 20, after };
      const reply = await query(ExplorerLinksDocument, variables, signal);
      const stretch = required(reply, (data) => data.workspace?.page?.links);
      for (const { link, node } of stretch.items) {
        links.push(link);
        if (node) pages.set(node.guid, node);
      }
      const truncated = Boolean(stretch.nextCursor);
      const caption = truncated
        ? `Truncated to ${links.length} of ${count(stretch.totalCount ?? links.length, "link")}`
        : `${count(links.length, "link")}${links.length > 0 ? ` to ${count(pages.size - 1, "page")}` : ""}`;
      view.draw({ shape: "ring", pages: [...pages.values()], links, caption, truncated });
      return stretch;
    },
    row: ({ link, node }) =>
      node
        ? pageRow(view, node, relation(link, page.guid))
        : el("li", { className: "row muted" }, "A page that could not be loaded"),
  });
}

/** A link's label, with an arrow that leads away from the open page or back to it. */
function relation({ label, isDirectional, sourcePageGuid }: LinkLineFragment, open: string): string {
  if (!isDirectional) return label;
  return sourcePageGuid === open ? `${label} →` : `← ${label}`;
}
