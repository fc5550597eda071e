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
  stretch(bodies, "x", (size.width - 130) * share);
  stretch(bodies, "y", (size.height - 70) * share);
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
