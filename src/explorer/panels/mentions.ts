import { ExplorerMentionsDocument } from "../../operations/generated/graphql.ts";
import { query, required } from "../client.ts";
import { type Child, el } from "../dom.ts";
import { day } from "../words.ts";
import { section } from "./section.ts";
import type { View } from "./view.ts";

/** The newest mentions first, with each of the page's `names` marked in them. */
export function mentionsSection({ workspace, signal }: View, page: string, names: string[]): HTMLElement {
  return section({
    title: "Mentions",
    signal,
    async read(after) {
      const reply = await query(ExplorerMentionsDocument, { workspace, page, first: after ? 20 : 3, after }, signal);
      return required(reply, (data) => data.workspace?.page?.mentions);
    },
    row: ({ text, createdAt, note }) =>
      el(
        "li",
        { className: "mention" },
        el("blockquote", {}, ...marked(text, names)),
        el(
          "p",
          {},
          el("cite", {}, note.title ?? `Note ${note.noteId}`),
          el("time", { dateTime: createdAt }, day(createdAt)),
        ),
      ),
  });
}

function marked(text: string, names: string[]): Child[] {
  const longestFirst = names.filter(Boolean).sort((a, b) => b.length - a.length);
  const literals = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // No match starts or ends inside a Latin word. Korean and Japanese join a name to what follows it.
  const edge = "(?!(?<=\\p{Script=Latin})\\p{Script=Latin})";
  // Splitting at a group leaves each match at an odd index.
  return text
    .split(new RegExp(`${edge}(${literals.join("|")})${edge}`, "iu"))
    .map((part, at) => (at % 2 ? el("mark", {}, part) : part));
}
