import { type Candidate, isWikiError } from "../../errors.ts";
import { ExplorerPathDocument, type LinkLineFragment } from "../../operations/generated/graphql.ts";
import { query, required } from "../client.ts";
import { type Child, el } from "../dom.ts";
import { go, linkTo } from "../place.ts";
import { notice } from "../states/notice.ts";
import { count, inWords } from "../words.ts";
import { heading, pageRow, type View } from "./view.ts";

const MAX_HOPS = 6;

/** Asks where a path from the page should lead. It suggests the overview's pages, and takes any name. */
export function pathForm({ workspace, overview }: View, page: string): HTMLElement {
  const to = el("input", {
    ariaLabel: "Path to",
    placeholder: "Path to another page…",
    required: true,
    pattern: ".*\\S.*",
  });
  to.setAttribute("list", "names");
  const names = el("datalist", { id: "names" }, ...overview.pages.map(({ name }) => el("option", { value: name })));
  const form = el("form", { className: "inline" }, to, names, el("button", { className: "button" }, "Find path"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go({ workspace, page, to: to.value.trim() });
  });
  return form;
}

export async function pathPanel(view: View, from: string, to: string): Promise<Node> {
  const { workspace, signal } = view;
  const frame = (title: string, ...content: Child[]): Node =>
    el(
      "article",
      {},
      linkTo({ workspace, page: from }, "back", "First page"),
      heading(title),
      ...content,
      pathForm(view, from),
    );

  const reply = await query(ExplorerPathDocument, { workspace, from, to, maxHops: MAX_HOPS }, signal);
  // Once the first page is known to exist, an unclear name can only be the last one's.
  const unknownStart = reply.errors?.find(({ path }) => path?.[1] === "start");
  if (unknownStart) throw unknownStart;
  const [error] = reply.errors ?? [];
  if (isWikiError(error, "NOT_FOUND", "AMBIGUOUS_NAME")) {
    view.draw();
    return frame(`Path to ${to}`, choices(view, from, error.extensions.candidates ?? []));
  }

  const { pages, links, isExhaustive } = required(reply, (data) => data.workspace?.path);
  if (pages.length === 0) {
    view.draw();
    const why = isExhaustive
      ? `No chain of up to ${MAX_HOPS} links joins the two pages.`
      : "The search ran out of calls, so there may still be one.";
    return frame("Path", notice("empty", "No path found", why));
  }

  const caption = `A path of ${count(links.length, "link")}`;
  view.draw({ shape: "chain", pages, links, caption, truncated: false });
  const steps = pages.flatMap((page, at) => [pageRow(view, page), links[at] && step(links[at], page.guid)]);
  return frame(
    `${pages[0]?.name} to ${pages.at(-1)?.name}`,
    !isExhaustive && el("p", { className: "muted" }, "The search ran out of calls, so there may be a shorter path."),
    el("ol", { className: "chain", ariaLabel: "Path" }, ...steps),
  );
}

function step({ label, isDirectional, sourcePageGuid }: LinkLineFragment, above: string): HTMLElement {
  const arrow = sourcePageGuid === above ? "↓" : "↑";
  return el("li", { className: "step" }, isDirectional ? `${arrow} ${label}` : label);
}

/** The gateway never guesses at a name. Its error lists the pages that may have been meant. */
function choices({ workspace }: View, page: string, candidates: Candidate[]): HTMLElement {
  if (candidates.length === 0) return notice("empty", "No such page", "Try a part of its name.");
  const rows = candidates.map(({ guid, name, pageType }) =>
    el(
      "li",
      { className: "row" },
      linkTo({ workspace, page, to: guid }, "name", name),
      candidates.some((other) => other.pageType !== pageType) && el("span", { className: "aside" }, inWords(pageType)),
    ),
  );
  return el("section", {}, el("h2", {}, "Which page do you mean?"), el("ul", {}, ...rows));
}
