// Geometry, in pixels from the middle of the canvas. Nothing is random, so a URL always gives the same picture.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A dot with the room that its label needs. */
export interface Body extends Point, Size {
  isPinned: boolean;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const STEPS = 200;
export const MOST_IN_A_RING = 22;

/** Fills `size` with the bodies, linked ones near each other: all repel, pairs attract, and the middle draws them in. */
export function spread(bodies: Body[], pairs: [Body, Body][], size: Size): void {
  for (const [at, body] of bodies.entries())
    Object.assign(body, polar(at * GOLDEN_ANGLE, Math.sqrt(at), Math.sqrt(at)));
  for (let step = 0; step < STEPS; step++) {
    const heat = 0.1 * (1 - step / STEPS);
    for (const [a, b] of everyPair(bodies)) push(a, b, heat / (0.05 + (a.x - b.x) ** 2 + (a.y - b.y) ** 2));
    for (const [a, b] of pairs) push(a, b, -heat * 0.6);
    for (const body of bodies) Object.assign(body, { x: body.x * (1 - heat), y: body.y * (1 - heat) });
  }
  // A few pages stay close together instead of going to the corners.
  const share = Math.min(1, Math.sqrt(bodies.length / 16));
  stretch(bodies, "x", size.width * 0.9 * share);
  stretch(bodies, "y", size.height * 0.9 * share);
}

/** Moves bodies that are not pinned until their labels no longer overlap. */
export function separate(bodies: Body[]): void {
  for (let step = 0, hasMoved = true; step < STEPS && hasMoved; step++) {
    hasMoved = false;
    for (const [a, b] of everyPair(bodies)) {
      const overlap = {
        x: (a.width + b.width) / 2 - Math.abs(a.x - b.x),
        y: (a.height + b.height) / 2 - Math.abs(a.y - b.y),
      };
      if (overlap.x < 1 || overlap.y < 1 || (a.isPinned && b.isPinned)) continue;
      const axis = overlap.x < overlap.y ? "x" : "y";
      const shift = (overlap[axis] / 2) * (a[axis] < b[axis] ? -1 : 1);
      if (!a.isPinned) a[axis] += shift;
      if (!b.isPinned) b[axis] -= shift;
      hasMoved = true;
    }
  }
}

/** Points on an ellipse around the middle or, when there are too many for one, on a spiral that grows outward. */
export function ring(count: number, { width, height }: Size): Point[] {
  return Array.from({ length: count }, (_, at) => {
    if (count > MOST_IN_A_RING) return polar(at * GOLDEN_ANGLE, 82 * Math.sqrt(at + 3), 58 * Math.sqrt(at + 3));
    const reach = Math.max(120, count * 17);
    const angle = (2 * Math.PI * (at + 0.25)) / count - Math.PI / 2;
    return polar(angle, Math.max(reach, width * 0.38), Math.max(reach * 0.8, height * 0.42));
  });
}

/** Points in a zigzag along the longer side. */
export function chain(count: number, { width, height }: Size): Point[] {
  const gap = Math.min(240, Math.max(110, (Math.max(width, height) - 160) / count));
  return Array.from({ length: count }, (_, at) => {
    const [along, across] = [(at - (count - 1) / 2) * gap, at % 2 ? 70 : -70];
    return width > height ? { x: along, y: across } : { x: across, y: along };
  });
}

function polar(angle: number, reachX: number, reachY: number): Point {
  return { x: Math.cos(angle) * reachX, y: Math.sin(angle) * reachY };
}

/** Moves two points apart by a share of their distance, or together if it is negative. */
function push(a: Point, b: Point, share: number): void {
  const [x, y] = [(a.x - b.x) * share, (a.y - b.y) * share];
  a.x += x;
  a.y += y;
  b.x -= x;
  b.y -= y;
}

/** Half by position and half by rank, so that a stray page does not squeeze the rest into a corner. */
function stretch(points: Point[], axis: keyof Point, length: number): void {
  const sorted = points.toSorted((a, b) => a[axis] - b[axis]);
  const [low, high] = [sorted[0]?.[axis] ?? 0, sorted.at(-1)?.[axis] ?? 0];
  for (const [rank, point] of sorted.entries()) {
    const byPosition = (point[axis] - low) / (high - low || 1);
    point[axis] = ((byPosition + rank / (sorted.length - 1 || 1) - 1) / 2) * length;
  }
}

function* everyPair<Item>(items: Item[]): Generator<[Item, Item]> {
  for (const [at, a] of items.entries()) for (const b of items.slice(at + 1)) yield [a, b];
}
