import type { NodeCollection } from "cytoscape";
import type { Point } from "./geometry.ts";

const DURATION_MS = 350;
const MIDDLE = { x: 0, y: 0 };

/**
 * Moves each node to its place from where it was `before`, or a new one from the middle. The result stops the move.
 * Cytoscape's own animation never starts for a node that takes the id of one which was removed while it moved.
 */
export function glide(nodes: NodeCollection, before: Map<string, Point>): () => void {
  const moves = nodes.map((node) => ({ node, from: before.get(node.id()) ?? MIDDLE, to: { ...node.position() } }));
  const end = performance.now() + DURATION_MS;
  let frame = 0;

  function step(): void {
    const left = Math.max(0, (end - performance.now()) / DURATION_MS) ** 3;
    for (const { node, from, to } of moves) {
      node.position({ x: to.x + (from.x - to.x) * left, y: to.y + (from.y - to.y) * left });
    }
    if (left > 0) frame = requestAnimationFrame(step);
  }

  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) step();
  return () => cancelAnimationFrame(frame);
}
