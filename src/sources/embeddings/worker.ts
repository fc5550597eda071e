// Runs a local model. The runtime is an optional peer dependency, so the little that is used of it is described here.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { habitsOf } from "./model.ts";

export interface Task {
  texts: string[];
  replyTo: MessagePort;
}

export type Answer = { embeddings: number[][] } | { failure: string };

type Pipeline = (text: string, options: { pooling: string }) => Promise<{ data: Float32Array }>;

const RUNTIME: string = "@huggingface/transformers";
const name: string = workerData;
let loading: Promise<Pipeline> | undefined;

async function load(): Promise<Pipeline> {
  const { pipeline } = await import(RUNTIME);
  const isFolder = existsSync(name);
  return pipeline("feature-extraction", isFolder ? resolve(name) : name, {
    dtype: isFolder && !existsSync(resolve(name, "onnx/model_quantized.onnx")) ? "fp32" : "q8",
    // One core is left to answer queries.
    session_options: { intraOpNumThreads: Math.max(1, availableParallelism() - 1) },
  });
}

async function answer(texts: string[]): Promise<Answer> {
  loading ??= load();
  const model = await loading.catch((error: Error) => error);
  if (model instanceof Error) {
    loading = undefined;
    return { failure: `it could not be loaded: ${model.message}` };
  }
  const embeddings: number[][] = [];
  for (const text of texts) embeddings.push([...(await model(text, { pooling: habitsOf(name).pooling })).data]);
  return { embeddings };
}

parentPort?.on("message", async ({ texts, replyTo }: Task) => {
  replyTo.postMessage(await answer(texts).catch(() => ({ failure: "it could not embed a text" })));
});
