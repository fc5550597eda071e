// Turns links and shared passages into one weighted graph.
import type { Items } from "../../mirror/ties.ts";

const LINK = 1;
/** Having sat in one meeting says little about what two people work on. */
const MET = 0.1;
/** A passage that names more pages is a list, and would cost a tie for every pair of them. */
const MOST_PAGES_IN_PASSAGE = 12;
/** Weights are added up as whole numbers, whose sum does not depend on the order in which the mirror was filled. */
const UNIT = 2 ** 20;

/** Each pair of tied pages once, in ascending order. A page is its index in `pages`. */
export interface WeightedGraph {
  /** Their guids, sorted. */
  pages: string[];
  sources: Uint32Array;
  targets: Uint32Array;
  weights: Float64Array;
}

type Tie<Page> = (a: Page, b: Page, weight: number) => void;

export function weigh(guids: string[], links: Items["links"][], passages: Items["passages"][]): WeightedGraph {
  const pages = guids.toSorted();
  const indexes = new Map(pages.map((guid, index) => [guid, index]));
  const sums = new Map<number, number>();
  const add: Tie<string> = (source, target, weight) => {
    const [a, b] = [indexes.get(source), indexes.get(target)];
    // Either end may be a page that is no longer listed.
    if (a === undefined || b === undefined || a === b) return;
    const pair = Math.min(a, b) * pages.length + Math.max(a, b);
    sums.set(pair, (sums.get(pair) ?? 0) + Math.ceil(weight * UNIT));
  };
  for (const [source, target, type] of links) add(source, target, type === "met_with" ? MET : LINK);
  addPassages(passages, add);

  const pairs = new Float64Array(sums.keys()).sort();
  return dampHubs({
    pages,
    sources: new Uint32Array(pairs.map((pair) => Math.floor(pair / pages.length))),
    targets: new Uint32Array(pairs.map((pair) => pair % pages.length)),
    // The hundredth time that two pages come up together says less than the first.
    weights: pairs.map((pair) => Math.log1p((sums.get(pair) ?? 0) / UNIT)),
  });
}

export function forEachTie({ sources, targets, weights }: WeightedGraph, visit: Tie<number>): void {
  for (let tie = 0; tie < weights.length; tie++) visit(sources[tie] ?? 0, targets[tie] ?? 0, weights[tie] ?? 0);
}

/** For each page, the sum of the weights of its ties that pass `test`. */
export function strengths(graph: WeightedGraph, test = (_a: number, _b: number): boolean => true): Float64Array {
  const sums = new Float64Array(graph.pages.length);
  forEachTie(graph, (a, b, weight) => {
    if (!test(a, b)) return;
    sums[a] = (sums[a] ?? 0) + weight;
    sums[b] = (sums[b] ?? 0) + weight;
  });
  return sums;
}

/** A passage gives each of its pages one link's worth, shared among the others. A note's 100 passages count as 10. */
function addPassages(passages: Items["passages"][], add: Tie<string>): void {
  const tying = passages.filter(([, pages]) => pages.length <= MOST_PAGES_IN_PASSAGE);
  const counts = new Map<string, number>();
  for (const [noteId] of tying) counts.set(noteId, (counts.get(noteId) ?? 0) + 1);
  for (const [noteId, pages] of tying) {
    const weight = LINK / (pages.length - 1) / Math.sqrt(counts.get(noteId) ?? 1);
    for (const a of pages) for (const b of pages) if (a < b) add(a, b, weight);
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
