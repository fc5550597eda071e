// Where to look. Scoring every passage would take too long, so only those around the best hits are scored.

import type { Mirror } from "../../mirror/mirror.ts";
import type { Outline, Range } from "../../mirror/postings.ts";
import { compareText } from "../../primitives/text.ts";
import type { Favours } from "./favours.ts";
import { type Hits, weightOf } from "./hits.ts";
import type { Scope } from "./scope.ts";

/** How many passages on each side of a hit are looked at. */
const REACH = 20;
/** What a word counts for in a neighbour, or in a heading above. */
const AROUND = 0.5;

/** The ids of the `count` most promising hits. It goes by ids alone, so it is quick and rough. */
export function bestHits({ postings }: Mirror, hits: Hits, favours: Favours, count: number): number[] {
  const { ids, own, above } = hits;
  if (ids.length <= count) return ids;
  const scores = Float32Array.from(ids, (id) => {
    const bits = own[id] ?? 0;
    // A note's passages mostly have consecutive ids.
    const around = (own[id - 2] ?? 0) | (own[id - 1] ?? 0) | (own[id + 1] ?? 0) | (own[id + 2] ?? 0) | (above[id] ?? 0);
    return (weightOf(hits, bits) + AROUND * weightOf(hits, around & ~bits)) * favours.factorOf(id);
  });
  const least = scores.toSorted().at(-count) ?? 0;
  const better = ids.filter((_, index) => (scores[index] ?? 0) > least);
  const tied = ids.filter((_, index) => scores[index] === least);
  return [...better, ...postings.newest(tied, count - better.length)];
}

/** The passages in the ranges and around them, as runs of neighbours, each in its note's order. */
export function runsAround({ postings }: Mirror, scope: Scope, places: Range[]): Outline[][] {
  const ranges: Range[] = [];
  for (const [noteId, from, to] of places.toSorted((a, b) => compareText(a[0], b[0]) || a[1] - b[1])) {
    const last = ranges.at(-1);
    if (last?.[0] === noteId && from - REACH <= last[2] + 1) last[2] = Math.max(last[2], to + REACH);
    else ranges.push([noteId, from - REACH, to + REACH]);
  }
  const outlines = postings.outlines(ranges).filter(({ id }) => scope.has(id));
  return runsOf(outlines, (outline) => outline);
}

/** Splits items, which are in their notes' order, wherever one passage does not follow the other. */
export function runsOf<Item>(items: Item[], placeOf: (item: Item) => { noteId: string; ordinal: number }): Item[][] {
  const runs: Item[][] = [];
  let last: ReturnType<typeof placeOf> | undefined;
  for (const item of items) {
    const place = placeOf(item);
    if (place.noteId === last?.noteId && place.ordinal === last.ordinal + 1) runs.at(-1)?.push(item);
    else runs.push([item]);
    last = place;
  }
  return runs;
}
