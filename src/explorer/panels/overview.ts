import { el } from "../dom.ts";
import { count } from "../words.ts";
import { heading, pageRow, type View } from "./view.ts";

/** The graph's pages as a list, which is also how the keyboard reaches them. */
export function overviewPanel(view: View): Node {
  view.draw();
  const pages = view.overview.pages.toSorted((a, b) => (b.mentionCount ?? 0) - (a.mentionCount ?? 0));
  return el(
    "article",
    {},
    el("p", { className: "eyebrow" }, "Workspace"),
    heading(view.name),
    el("p", { className: "muted" }, "Select a page to see what was said about it, and what it is linked to."),
    el("h2", {}, "In the graph"),
    el(
      "ul",
      {},
      ...pages.map((page) => pageRow(view, page, page.mentionCount != null && count(page.mentionCount, "mention"))),
    ),
  );
}
