// Turns links and shared passages into one weighted graph. docs/overview.md gives the reasons for each weight.
import type { PageTies } from "../../mirror/ties.ts";

const LINK = 1;
/** Having sat in one meeting says little about what two people work on. */
const MET = 0.1;
/** A passage that names more pages is a list, and would cost a tie for every pair of them. */
const MOST_PAGES_IN_PASSAGE = 12;
/** Weights are added up as whole numbers, whose sum does not depend on the order in which the mirror was filled. */
const UNIT = 2 ** 20;

/** What the worker is given. */
export interface WikiTies {
  /** By guid. From here on, a page is its index in this list. */
  pages: Omit<PageTies, "guid">[];
  /** For each note, the ids of its passages. */
  notes: string[];
}

/** Each pair of tied pages once, with the lower index first, in ascending order. */
export interface WeightedGraph {
  order: number;
  sources: Uint32Array;
  targets: Uint32Array;
  weights: Float64Array;
}

export function weigh(ties: WikiTies): WeightedGraph {
  const order = ties.pages.length;
  const sums = new Map<number, number>();
  const add = (a: number, b: number, weight: number): void => {
    const pair = Math.min(a, b) * order + Math.max(a, b);
    if (a !== b) sums.set(pair, (sums.get(pair) ?? 0) + Math.ceil(weight * UNIT));
  };
  addLinks(ties, add);
  addPassages(ties, add);

  const pairs = Float64Array.from(sums.keys()).sort();
  return dampHubs({
    order,
    sources: Uint32Array.from(pairs, (pair) => Math.floor(pair / order)),
    targets: Uint32Array.from(pairs, (pair) => pair % order),
    // The hundredth time that two pages come up together says less than the first.
    weights: pairs.map((pair) => Math.log1p((sums.get(pair) ?? 0) / UNIT)),
  });
}

export function forEachTie({ sources, targets, weights }: WeightedGraph, visit: Tie): void {
  for (let tie = 0; tie < weights.length; tie++) visit(sources[tie] ?? 0, targets[tie] ?? 0, weights[tie] ?? 0);
}

/** For each page, the sum of the weights of its ties that pass `test`. */
export function strengths(graph: WeightedGraph, test = (_a: number, _b: number): boolean => true): Float64Array {
  const sums = new Float64Array(graph.order);
  forEachTie(graph, (a, b, weight) => {
    if (!test(a, b)) return;
    sums[a] = (sums[a] ?? 0) + weight;
    sums[b] = (sums[b] ?? 0) + weight;
  });
  return sums;
}

type Tie = (a: number, b: number, weight: number) => void;

function addLinks({ pages }: WikiTies, add: Tie): void {
  const indexes = new Map(pages.map(({ id }, index) => [id, index]));
  for (const [index, { linked, met }] of pages.entries()) {
    // The other end may be a page that is no longer listed.
    for (const id of idsIn(linked)) add(index, indexes.get(id) ?? index, LINK);
    for (const id of idsIn(met)) add(index, indexes.get(id) ?? index, MET);
  }
}

/** A passage gives each of its pages one link's worth, shared among the others. A note's 100 passages count as 10. */
function addPassages({ pages, notes }: WikiTies, add: Tie): void {
  const named = new Map<number, number[]>();
  for (const [index, { passages }] of pages.entries()) {
    for (const id of idsIn(passages)) (named.get(id) ?? named.set(id, []).get(id))?.push(index);
  }
  for (const note of notes) {
    const groups = idsIn(note)
      .map((id) => named.get(id) ?? [])
      .filter(({ length }) => length >= 2 && length <= MOST_PAGES_IN_PASSAGE);
    for (const group of groups) {
      const weight = LINK / (group.length - 1) / Math.sqrt(groups.length);
      for (const a of group) for (const b of group) if (a < b) add(a, b, weight);
    }
  }
}

/** A tie to a page that is tied to everything says little, so each is divided by the root of its stronger end's total. */
function dampHubs(graph: WeightedGraph): WeightedGraph {
  const totals = strengths(graph);
  const totalAt = (page = 0): number => totals[page] ?? 0;
  const weights = graph.weights.map(
    (weight, tie) => weight / Math.sqrt(Math.max(1, totalAt(graph.sources[tie]), totalAt(graph.targets[tie]))),
  );
  return { ...graph, weights };
}

function idsIn(list: string | null): number[] {
  return JSON.parse(`[${list ?? ""}]`);
}
