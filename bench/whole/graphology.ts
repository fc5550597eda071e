import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { forEachTie, type WikiTies, weigh } from "../../src/wiki/clusters/weights.ts";
import type { TestWiki } from "../../test/support/wiki.ts";

/** Graphology's own time to take in the weighted graph that the gateway makes of `wiki`, and to run Louvain on it. */
export function timeGraphology(wiki: TestWiki): { ms: number; ties: number } {
  const weighted = weigh(tiesOf(wiki));
  const start = performance.now();
  const graph = new UndirectedGraph();
  for (let page = 0; page < weighted.order; page++) graph.addNode(page);
  forEachTie(weighted, (a, b, weight) => graph.addEdge(a, b, { weight }));
  louvain(graph, { randomWalk: false });
  return { ms: performance.now() - start, ties: graph.size };
}

function tiesOf(wiki: TestWiki): WikiTies {
  const ids = new Map([...wiki.pages.keys()].sort().map((guid, id) => [guid, id]));
  const notes = new Map<number, Set<number>>();
  const pages = Array.from(ids, ([guid, id]) => {
    const { links, mentions } = wiki.page(guid);
    const shared = mentions.filter(({ paragraphId }) => paragraphId !== undefined);
    for (const { noteId, paragraphId = 0 } of shared)
      notes.set(noteId, (notes.get(noteId) ?? new Set<number>()).add(paragraphId));
    const linked = links.filter((link) => link.sourcePageGuid === guid).map((link) => ids.get(link.targetPageGuid));
    return { id, linked: linked.join(), met: null, passages: shared.map(({ paragraphId }) => paragraphId).join() };
  });
  return { pages, notes: Array.from(notes.values(), (passages) => [...passages].join()) };
}
