import type { ElementDefinition } from "cytoscape";
import { dot, idOf, sizer, threads, widthOf } from "../elements.ts";
import { type Body, type Point, type Size, separate, spread } from "../geometry.ts";
import type { Scene } from "../scene.ts";

const NAME_WIDTH = 185;

export function roomForScatter({ width, height }: Size): number {
  return Math.min(50, Math.max(6, Math.floor((width * height) / 9500)));
}

/** Linked pages near each other. Those that are `settled` already stay there, and the others find room among them. */
export function scatter({ pages, links }: Scene, size: Size, settled: Map<string, Point>): ElementDefinition[] {
  const diameterOf = sizer(pages, size.height < 400 ? 24 : 34);
  const placed = pages.map((page) => {
    const width = Math.max(diameterOf(page), Math.min(NAME_WIDTH, widthOf(page.name))) + 14;
    return { page, x: 0, y: 0, width, height: diameterOf(page) / 2 + 42, isPinned: false };
  });
  const bodies = new Map(placed.map((body) => [body.page.guid, body]));
  const pairs = links.flatMap(({ sourcePageGuid, targetPageGuid }): [Body, Body][] => {
    const [source, target] = [bodies.get(sourcePageGuid), bodies.get(targetPageGuid)];
    return source && target ? [[source, target]] : [];
  });
  spread(placed, pairs, size);
  // Where many pages have come or gone, the old places would leave holes, or no room.
  const staying = placed.filter(({ page }) => settled.has(idOf(page.guid)));
  const isSmallChange = staying.length >= 0.75 * Math.max(placed.length, settled.size);
  for (const body of isSmallChange ? staying : []) {
    Object.assign(body, settled.get(idOf(body.page.guid)), { isPinned: true });
  }
  separate(placed);
  return [
    ...placed.map((body) => dot(body.page, body, { diameter: diameterOf(body.page), room: NAME_WIDTH })),
    ...threads(pages, links),
  ];
}
