import type { ElementDefinition } from "cytoscape";
import { count } from "../../words.ts";
import { dot, shorten, sizer, threads } from "../elements.ts";
import type { Size } from "../geometry.ts";
import type { Scene } from "../scene.ts";

const GAP = 14;
/** What a page and its name take within a group, and what the group's own name takes above them. */
const SLOT = { width: 112, height: 58 };
const TITLE = 40;

export function roomForGroups({ width, height }: Size): number {
  const least = height < 400 ? { width: 170, height: 85 } : { width: 250, height: 200 };
  return Math.min(12, Math.max(1, Math.floor(width / least.width)) * Math.max(1, Math.floor(height / least.height)));
}

/** A grid of groups, each with as many of its most central pages as fit. One with no room for them shows its name. */
export function groups({ groups: all = [], pages, links }: Scene, size: Size): ElementDefinition[] {
  const { columns, rows, cell } = gridFor(all.length, size);
  const across = Math.min(3, Math.floor(cell.width / SLOT.width));
  const down = Math.min(3, Math.floor((cell.height - TITLE) / SLOT.height));
  const slots = across * down < 4 ? 0 : across * down;
  const diameterOf = sizer(pages, 26);

  const nodes = all.flatMap((group, at) => {
    const row = Math.floor(at / columns);
    const inRow = Math.min(columns, all.length - row * columns);
    const x = ((at % columns) - (inRow - 1) / 2) * (cell.width + GAP);
    const y = (row - (rows - 1) / 2) * (cell.height + GAP);
    const shown = group.pages.slice(0, slots);
    const tally = count(group.size, "page");
    const names = group.pages.map(({ name }) => shorten(name, (cell.width - 24) / 1.2));
    const label = slots
      ? `${shorten(group.pages[0]?.name ?? "", cell.width - 130)} · ${tally}`
      : [...names.slice(0, cell.height < 100 ? 2 : 3), tally].join("\n");
    const data = { id: `group ${group.key}`, cluster: group.key, label, ...cell, textWidth: 999 };
    const frame = {
      data,
      position: { x, y },
      classes: slots ? "group" : "group closed",
      grabbable: false,
      pannable: true,
    };

    const used = Math.ceil(shown.length / across);
    const step = { x: cell.width / across, y: Math.min(100, (cell.height - TITLE) / used) };
    const dots = shown.map((page, place) => {
      const [column, line] = [place % across, Math.floor(place / across)];
      const inLine = Math.min(across, shown.length - line * across);
      // Every other page stands a little higher, so that a line between two others passes it by.
      const lift = (column % 2 ? -1 : 1) * Math.min(12, (step.y - SLOT.height) / 2 + 4);
      const point = { x: x + (column - (inLine - 1) / 2) * step.x, y: y + 8 + (line - (used - 1) / 2) * step.y + lift };
      return dot(page, point, { diameter: diameterOf(page), room: step.x - 8, lines: step.y >= 70 ? 2 : 1 });
    });
    return [frame, ...dots];
  });

  const drawn = all.map((group) => group.pages.slice(0, slots));
  const groupOf = (guid: string): number => drawn.findIndex((some) => some.some((page) => page.guid === guid));
  const isWithin = ({ sourcePageGuid, targetPageGuid }: Scene["links"][number]): boolean =>
    groupOf(sourcePageGuid) === groupOf(targetPageGuid);
  const bridges = threads(
    drawn.flat(),
    links.filter((link) => !isWithin(link)),
  );
  return [
    ...nodes,
    ...threads(drawn.flat(), links.filter(isWithin)),
    ...bridges.map((line) => ({ ...line, classes: "bridge" })),
  ];
}

/** The grid whose cells come nearest to a card's proportions. */
function gridFor(amount: number, size: Size): { columns: number; rows: number; cell: Size } {
  const grids = Array.from({ length: amount }, (_, at) => {
    const [columns, rows] = [at + 1, Math.ceil(amount / (at + 1))];
    const width = Math.min(480, (size.width + GAP) / columns - GAP);
    return { columns, rows, cell: { width, height: Math.min(360, (size.height + GAP) / rows - GAP) } };
  });
  const fit = ({ cell }: { cell: Size }): number => Math.min(cell.width / 1.5, cell.height);
  return grids.sort((a, b) => fit(b) - fit(a))[0] ?? { columns: 1, rows: 1, cell: size };
}
