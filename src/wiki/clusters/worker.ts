// A thread's entry point. It answers once and ends, which gives back all the memory that the graph took.
import { on } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import { unpack } from "../../mirror/ties.ts";
import { partition } from "./partition.ts";
import { weigh } from "./weights.ts";

async function answer(port: MessagePort): Promise<void> {
  // Each message is one list's batches.
  const messages = on(port, "message");
  const graph = await weigh(async () => unpack((await messages.next()).value[0]));
  port.postMessage(partition(graph));
}

if (parentPort) void answer(parentPort);
