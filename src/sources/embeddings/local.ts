import { once } from "node:events";
import { createRequire } from "node:module";
import { MessageChannel, type Worker } from "node:worker_threads";
import { StartError } from "../../errors.ts";
import { PACKAGE_ROOT } from "../../primitives/package-root.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import { startWorker } from "../../primitives/worker.ts";
import { type Model, ModelError } from "./model.ts";
import type { Answer, Task } from "./worker.ts";

const RUNTIME = "@huggingface/transformers";
const CLOSE_MS = 5000;

/** A model that runs on this machine, in a worker. */
export class LocalModel implements Model {
  /** More are no quicker on a CPU, and a question would wait behind them. */
  readonly batchSize = 1;
  readonly #name: string;
  readonly #pending = new Set<Promise<unknown>>();
  #worker: Worker | undefined;

  /** `name` is a model's on the Hugging Face hub, or a folder. */
  constructor(name: string) {
    this.#name = name;
    try {
      createRequire(PACKAGE_ROOT).resolve(RUNTIME);
    } catch {
      throw new StartError(
        `A local model needs a runtime of 470 MB: run "ONNXRUNTIME_NODE_INSTALL=skip npm install ${RUNTIME} --save-prod" where tiro-graph is installed, or give the URL of an endpoint`,
      );
    }
  }

  async embed(texts: string[]): Promise<number[][]> {
    const { port1, port2: replyTo } = new MessageChannel();
    this.#start().postMessage({ texts, replyTo } satisfies Task, [replyTo]);
    // The channel closes with no answer if the worker dies.
    const answered = Promise.race([once(port1, "message"), once(port1, "close")]) as Promise<[Answer | Event]>;
    this.#pending.add(answered);
    const [answer = {}] = await answered;
    this.#pending.delete(answered);
    port1.close();
    if ("embeddings" in answer) return answer.embeddings as number[][];
    throw new ModelError("failure" in answer ? String(answer.failure) : "its worker has stopped");
  }

  /** The runtime takes the process down with it if it is stopped in the middle of a text. */
  async close(): Promise<void> {
    await endsWithin(Promise.all(this.#pending), CLOSE_MS);
    await this.#worker?.terminate();
  }

  #start(): Worker {
    this.#worker ??= startWorker("embedding-worker", { workerData: this.#name })
      .on("error", () => {})
      .on("exit", () => {
        this.#worker = undefined;
      });
    return this.#worker;
  }
}
