import type { ElementDefinition } from "cytoscape";
import { dot, tie, widthOf } from "../elements.ts";
import type { Size } from "../geometry.ts";
import { between, type Scene } from "../scene.ts";

/** The pages as a flight of steps, with their names to its right and the links' labels to its left. */
export function chain({ pages, links }: Scene, { width, height }: Size): ElementDefinition[] {
  const steps = Math.max(1, pages.length - 1);
  const drop = Math.min(130, (height - 30) / steps);
  const run = Math.min(drop * 0.6, Math.max(0, width - 420) / steps);
  const room = Math.min(240, width / 2 - 20);
  return pages.flatMap((page, at) => {
    const point = { x: (at - steps / 2) * run, y: (at - steps / 2) * drop };
    const node = dot(page, point, { diameter: Math.min(28, drop / 3), room, side: "right" });
    const next = pages[at + 1];
    if (!next) return [node];
    const line = tie(page, next, between(links, page.guid, next.guid), "down", room - 20);
    line.data.labelOffset = -Math.max(...String(line.data.label).split("\n").map(widthOf)) / 2 - 14;
    return [node, line];
  });
}
