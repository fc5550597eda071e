// Where to look. Scoring every passage would take too long, so only those around the best hits are scored.

import type { Mirror } from "../../mirror/mirror.ts";
import type { Outline, Range } from "../../mirror/postings.ts";
import { compareText } from "../../primitives/text.ts";
import type { Favours } from "./favours.ts";
import { type Hits, weightOf } from "./hits.ts";
import type { Scope } from "./scope.ts";

/** How many passages on each side of a hit are looked at. */
const REACH = 20;
/** Even where hits crowd together, no more than one is needed for this many passages. */
const HITS_APART = 10;
/** What a word counts for in a neighbour, or in a heading above. */
const AROUND = 0.5;

/**
 * The ids of the most promising hits, as many as have about `room` passages around them. It goes by ids alone, which in a
 * note are mostly consecutive, so it is quick and rough.
 */
export function bestHits({ postings }: Mirror, hits: Hits, favours: Favours, room: number): number[] {
  const { ids, own, above } = hits;
  const scores = new Float32Array(own.length);
  const sorted = new Float32Array(ids.length);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index] as number;
    const bits = own[id] ?? 0;
    const around = (own[id - 2] ?? 0) | (own[id - 1] ?? 0) | (own[id + 1] ?? 0) | (own[id + 2] ?? 0) | (above[id] ?? 0);
    sorted[index] = scores[id] =
      (weightOf(hits, bits) + AROUND * weightOf(hits, around & ~bits)) * favours.factorOf(id);
  }
  const count = Math.ceil(room / HITS_APART);
  const least = sorted.sort().at(-count) ?? 0;
  const kept = ids.filter((id) => (scores[id] ?? 0) >= least);
  // Very many may tie for the last places. Of those, the newest count.
  const tied = postings.newest(
    kept.filter((id) => scores[id] === least),
    count,
  );
  const candidates = [...kept.filter((id) => scores[id] !== least), ...tied];
  const stretches = new Set<number>();
  return candidates
    .sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0))
    .filter((id) => stretches.add(Math.floor(id / (2 * REACH))).size * 2 * REACH <= room);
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
