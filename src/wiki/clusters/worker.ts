// A thread's entry point. It answers once and ends, which gives back all the memory that the graph took.
import { parentPort } from "node:worker_threads";
import { partition } from "./partition.ts";
import { weigh } from "./weights.ts";

parentPort?.once("message", (ties) => parentPort?.postMessage(partition(weigh(ties))));
