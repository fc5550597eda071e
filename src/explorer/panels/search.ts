import { ExplorerSearchDocument } from "../../operations/generated/graphql.ts";
import { query, required } from "../client.ts";
import { el } from "../dom.ts";
import { notice } from "../states/notice.ts";
import { count } from "../words.ts";
import { backToOverview, heading, pageRow, type View } from "./view.ts";

const MOST_HITS = 20;

export async function searchPanel(view: View, keyword: string): Promise<Node> {
  const { workspace, signal } = view;
  // One more than is shown tells whether any were left out.
  const reply = await query(ExplorerSearchDocument, { workspace, keyword, first: MOST_HITS + 1 }, signal);
  const hits = required(reply, (data) => data.workspace?.search);
  const pages = hits.slice(0, MOST_HITS).map(({ page }) => page);
  const truncated = hits.length > MOST_HITS;
  const caption = truncated ? `Truncated to the best ${MOST_HITS} matches` : `${count(pages.length, "page")} found`;
  view.draw(pages.length > 0 ? { shape: "scatter", pages, links: [], caption, truncated } : undefined);
  return el(
    "article",
    {},
    backToOverview(view),
    heading(`Search: ${keyword}`),
    pages.length > 0
      ? el("ul", { ariaLabel: "Results" }, ...pages.map((page) => pageRow(view, page)))
      : notice("empty", "No page matches", "Search reads page names. Try a shorter part of one."),
  );
}
