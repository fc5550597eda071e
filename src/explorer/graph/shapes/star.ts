import type { ElementDefinition } from "cytoscape";
import { dot, shorten, sizer, tie, widthOf } from "../elements.ts";
import type { Point, Size } from "../geometry.ts";
import { between, type Scene } from "../scene.ts";

const LEAST_ROW = 44;
const MOST_ROWS = 10;
const sidesOf = ({ width }: Size): number => (width < 640 ? 1 : 2);

export function roomForStar(size: Size): number {
  return sidesOf(size) * Math.min(MOST_ROWS, Math.max(3, Math.floor(size.height / LEAST_ROW)));
}

/**
 * The first page with its neighbours in a column on each side, or on a narrow canvas on one. Names stand outside the
 * columns and the first page's within its own shape, so none covers a line, a label or an arrowhead.
 */
export function star({ pages: [focus, ...neighbours], links }: Scene, size: Size): ElementDefinition[] {
  if (!focus) return [];
  const isTwoSided = sidesOf(size) === 2 && neighbours.length > 1;
  const span = isTwoSided ? size.width / 2 : size.width - 45;
  const nameRoom = Math.min(190, span * 0.37);
  const reach = Math.min(330, span - nameRoom - 18);
  const rows = Math.ceil(neighbours.length / (isTwoSided ? 2 : 1));
  const rowHeight = Math.min(84, size.height / rows);
  const diameterOf = sizer(neighbours, 24);
  const width = Math.min(sidesOf(size) === 1 ? 90 : 124, widthOf(focus.name) * 1.2 + 24);

  const around = neighbours.flatMap((page, at) => {
    const side = at < rows ? "right" : "left";
    const count = side === "right" ? rows : neighbours.length - rows;
    const y = ((at % rows) - (count - 1) / 2) * rowHeight;
    // The columns bend like brackets, where there is width to spare.
    const x = (reach - (isTwoSided ? 36 : 0) * (y / (size.height / 2)) ** 2) * (side === "right" ? 1 : -1);
    const line = tie(focus, page, between(links, focus.guid, page.guid), side, reach * 0.62);
    const labelWidth = Math.max(...String(line.data.label).split("\n").map(widthOf));
    Object.assign(line.data, bendOf({ x, y }, width / 2 + 8), { labelOffset: labelWidth * 0.46 + 18 });
    return [dot(page, { x, y }, { diameter: diameterOf(page), room: nameRoom, side, lines: 2 }), line];
  });

  const lines = Math.min(3, Math.ceil((widthOf(focus.name) * 1.15) / (width - 14)));
  const middle = dot(focus, { x: 0, y: 0 }, { diameter: width, room: Infinity });
  Object.assign(middle.data, { label: shorten(focus.name, width * 2), height: 22 + lines * 17, textWidth: width - 10 });
  return [{ ...middle, classes: "page focus" }, ...around];
}

/** A curve from the middle that arrives level at `end`. Cytoscape takes its control point along and across the chord. */
function bendOf(end: Point, turnAt: number): { along: number; across: number } {
  const control = { x: Math.sign(end.x) * turnAt, y: end.y };
  const length = Math.hypot(end.x, end.y);
  return {
    along: (control.x * end.x + control.y * end.y) / length ** 2,
    across: (control.y * end.x - control.x * end.y) / length,
  };
}
