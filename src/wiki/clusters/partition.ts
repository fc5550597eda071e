import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { append } from "../../primitives/lists.ts";
import { forEachTie, strengths, type WeightedGraph } from "./weights.ts";

/** The guids of each cluster's pages, the most central first. A page that is tied to no other stands alone. */
export function partition(weighted: WeightedGraph): string[][] {
  const graph = new UndirectedGraph();
  for (let page = 0; page < weighted.pages.length; page++) graph.addNode(page);
  forEachTie(weighted, (a, b, weight) => graph.addEdgeWithKey(graph.size, a, b, { weight }));
  // Without the random walk, the same graph always gives the same result.
  const communities = louvain(graph, { randomWalk: false });

  const totals = strengths(weighted);
  const inner = strengths(weighted, (a, b) => communities[a] === communities[b]);
  // Its ties within the cluster, times their share of all its ties, so that a hub of the whole wiki names no cluster.
  const centralities = inner.map((strength, page) => strength ** 2 / (totals[page] || 1));

  const clusters = new Map<number | undefined, number[]>();
  for (const page of weighted.pages.keys()) append(clusters, communities[page], page);
  return Array.from(clusters.values(), (pages) =>
    pages.sort((a, b) => (centralities[b] ?? 0) - (centralities[a] ?? 0)).map((page) => weighted.pages[page] ?? ""),
  );
}
