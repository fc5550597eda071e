// Prints graphology's own time to take in the weighted graph of the one mirror in a data folder, and to run Louvain on it.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { Mirror } from "../../src/mirror/mirror.ts";
import { HotCache } from "../../src/mirror/storage/hot-cache.ts";
import { openFile } from "../../src/mirror/storage/open.ts";
import { type Items, unpack } from "../../src/mirror/ties.ts";
import { forEachTie, type WeightedGraph, weigh } from "../../src/wiki/clusters/weights.ts";

const weighted = readGraph(process.argv[2] ?? ".");
const start = performance.now();
const graph = new UndirectedGraph();
for (const page of weighted.pages.keys()) graph.addNode(page);
forEachTie(weighted, (a, b, weight) => graph.addEdge(a, b, { weight }));
louvain(graph, { randomWalk: false });
process.stdout.write(JSON.stringify({ ms: performance.now() - start, ties: graph.size }));

function readGraph(dataDir: string): WeightedGraph {
  const file = readdirSync(dataDir).find((name) => name.endsWith(".sqlite")) ?? "";
  const { ties, db } = new Mirror(openFile(join(dataDir, file)), new HotCache());
  const read = <List extends keyof Items>(list: List): Items[List][] => unpack([...ties.batchesOf(list)]);
  const guids = read("pages").map(([guid]) => guid);
  const weighted = weigh(guids, read("links"), read("passages"));
  db.close();
  return weighted;
}
