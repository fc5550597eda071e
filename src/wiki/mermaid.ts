import { labelOf } from "./links.ts";
import type { Slice } from "./slices.ts";

/** The slice as a Mermaid flowchart. Its node ids are numbers of its own, so no name can be taken for syntax. */
export function toMermaid({ pages, links }: Slice): string {
  const ids = new Map(pages.map((page, index) => [page.guid, `n${index}`]));
  const nodes = pages.map(
    ({ guid, wiki }) => `  ${ids.get(guid)}[${label(wiki.mirror.pages.get(guid)?.row?.name ?? guid)}]`,
  );
  const edges = links.map(({ link }) => {
    const text = label(labelOf(link, "EN"));
    return `  ${ids.get(link.source)} ${link.isDirectional ? "-->" : "---"}|${text}| ${ids.get(link.target)}`;
  });
  return ["flowchart LR", ...nodes, ...edges].join("\n");
}

/**
 * Even inside quotes Mermaid reads Markdown, HTML, math, icons, directives and `direction TB`. So all but letters,
 * digits and harmless marks become entity codes, as does the space after `direction`.
 */
function label(text: string): string {
  const coded = text.replace(/[^\p{L}\p{M}\p{N} ,'?/]|(?<=direction) /gu, (mark) => `#${mark.codePointAt(0)};`);
  return `"${coded.trim() || "#32;"}"`;
}
