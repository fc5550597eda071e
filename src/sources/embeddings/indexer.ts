import { setTimeout as sleep } from "node:timers/promises";
import type { Mirror } from "../../mirror/mirror.ts";
import type { Vector } from "../../mirror/vectors.ts";
import type { Log } from "../../primitives/log.ts";
import type { Reader } from "../source.ts";
import type { Embedder } from "./embedder.ts";
import { ModelError } from "./model.ts";

/** A long note's vectors are stored this many at a time. */
const CHUNKS_PER_WRITE = 64;
const LOCKED_RETRY_MS = 500;

type Target = Pick<Reader, "mirror" | "exclusively">;

/** Gives each note of a mirror its vectors, in the background, the newest note first. */
export class Indexer {
  readonly embedder: Embedder;
  /** Told after each write. */
  onProgress: ((notesLeft: number) => void) | undefined;
  /** Why the model last gave a mirror no vectors, until it gives some again. */
  readonly failures = new WeakMap<Mirror, ModelError>();
  readonly #log: Log;
  readonly #filling = new Map<Mirror, Promise<void>>();

  constructor(embedder: Embedder, log: Log) {
    this.embedder = embedder;
    this.#log = log;
  }

  /** Goes on until no note lacks a vector, or the model fails. The next question then starts it again. */
  fill(target: Target): void {
    const { mirror } = target;
    if (this.#filling.has(mirror)) return;
    const filling = this.#fill(target).catch((error) => {
      if (error instanceof ModelError) this.failures.set(mirror, error);
      else if (!mirror.isRetired) this.#log.error({ error: error.name }, "Vectors could not be stored");
    });
    this.#filling.set(
      mirror,
      filling.finally(() => this.#filling.delete(mirror)),
    );
  }

  async idle(): Promise<void> {
    while (this.#filling.size > 0) await Promise.all(this.#filling.values());
  }

  async #fill(target: Target): Promise<void> {
    const { embedder } = this;
    const { mirror } = target;
    const { model } = await embedder.space();
    while (!mirror.isRetired) {
      const next = await target.exclusively(() => mirror.vectors.nextMissing(model));
      if (!next) return;
      const chunks = next.chunks.slice(0, CHUNKS_PER_WRITE);
      const added = new Map<string, Vector>();
      while (chunks.length > 0) {
        const batch = chunks.splice(0, embedder.model.batchSize);
        const vectors = await embedder.embedTexts(batch.map(({ text }) => text));
        this.failures.delete(mirror);
        for (const [nth, { hash }] of batch.entries()) added.set(hash, vectors[nth] as Vector);
      }
      const write = (): void => {
        mirror.vectors.put(model, next.noteId, added);
        this.onProgress?.(mirror.vectors.countMissing(model));
      };
      while (!(await target.exclusively(() => mirror.tryToWrite(write)))) await sleep(LOCKED_RETRY_MS);
    }
  }
}
