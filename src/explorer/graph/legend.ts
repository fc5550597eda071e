import { byId, el, fill } from "../dom.ts";
import { kindOf, swatch } from "../kinds.ts";
import { count } from "../words.ts";
import type { Overview, Spotlight } from "./scene.ts";

/** Says what the colours mean, how much the graph holds, and whether that is all. */
export function showLegend(overview: Overview, spotlight?: Spotlight): void {
  const { pages, truncated } = spotlight ?? overview;
  const kinds = [...new Set(pages.map(kindOf))].sort();
  fill(byId("legend", HTMLElement), ...kinds.map((kind) => el("li", {}, swatch(kind), kind)));
  const caption = byId("caption", HTMLElement);
  caption.textContent = spotlight?.caption ?? captionOf(overview);
  caption.classList.toggle("truncated", truncated);
}

function captionOf({ pages, links, truncated }: Overview): string {
  const shown = count(pages.length, "page");
  return truncated ? `Truncated to ${shown}` : `${shown}, ${count(links.length, "link")}`;
}
