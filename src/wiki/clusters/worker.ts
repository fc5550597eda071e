// A thread's entry point. It answers once and ends, which gives back all the memory that the graph took.
import { parentPort, workerData } from "node:worker_threads";
import { unpack } from "../../mirror/ties.ts";
import type { Batches } from "./find.ts";
import { partition } from "./partition.ts";
import { weigh } from "./weights.ts";

const { pages, links, passages }: Batches = workerData;
parentPort?.postMessage(partition(weigh(unpack(pages), unpack(links), unpack(passages))));
