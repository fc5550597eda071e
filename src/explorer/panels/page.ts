import { ExplorerPageDocument } from "../../operations/generated/graphql.ts";
import { query, required } from "../client.ts";
import { el } from "../dom.ts";
import { kindOf, swatch } from "../kinds.ts";
import { linksSection } from "./links.ts";
import { mentionsSection } from "./mentions.ts";
import { pathForm } from "./path.ts";
import { backToOverview, heading, type View } from "./view.ts";

/** Links and mentions load apart from the page, so that a hub opens at once and each list fails alone. */
export async function pagePanel(view: View, guid: string): Promise<Node> {
  const reply = await query(ExplorerPageDocument, { workspace: view.workspace, page: guid }, view.signal);
  const page = required(reply, (data) => (reply.errors ? null : data.workspace?.page));
  const aliases = page.aliases ?? [];
  return el(
    "article",
    {},
    backToOverview(view),
    heading(page.name),
    el(
      "p",
      { className: "muted" },
      el("span", { className: "chip" }, swatch(kindOf(page)), kindOf(page)),
      aliases.length > 0 && `Also ${aliases.join(", ")}`,
    ),
    page.description
      ? el("p", { className: "description" }, page.description)
      : el("p", { className: "muted" }, "No description yet."),
    pathForm(view, guid),
    mentionsSection(view, guid, [page.name, ...aliases]),
    linksSection(view, page),
  );
}
