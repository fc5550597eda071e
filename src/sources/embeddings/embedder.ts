import { toVector, type Vector } from "../../mirror/vectors.ts";
import { now } from "../../primitives/clock.ts";
import type { Log } from "../../primitives/log.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import { type Habits, habitsOf, type Model, ModelError, Refusal } from "./model.ts";

/** A question waits this long for its vector. */
const PATIENCE_MS = 2000;
/** After that, questions do without for this long, so that not every one waits. */
const REST_MS = 5000;

/** Questions that few wikis bear on. Models differ in what they score for those, so these show it. */
const DECOYS = [
  "How deep should tulip bulbs be planted?",
  "Why do whales sing at night?",
  "Who was the last pharaoh of Egypt?",
  "What did the goalkeeper say about the penalty?",
  "How long is lamb roasted for?",
  "When does the comet return?",
  "Which violin strings stay in tune longest?",
];

/** What a model's vectors are compared by. */
export interface Space {
  /** The model's name and its vectors' size. Vectors are stored under it. */
  model: string;
  decoys: Vector[];
}

export interface QuestionVector extends Space {
  vector: Vector;
}

/** A model, with its replies checked and its failures logged once. */
export class Embedder {
  readonly model: Model;
  readonly #name: string;
  readonly #habits: Habits;
  readonly #log: Log;
  #space: Promise<Space> | undefined;
  #size: number | undefined;
  #failure: string | undefined;
  #restUntil = 0;
  #isClosed = false;

  constructor(name: string, model: Model, log: Log) {
    this.model = model;
    this.#name = name;
    this.#habits = habitsOf(name);
    this.#log = log;
  }

  /** The last call failed, or a question has just had to do without. */
  get isFailing(): boolean {
    return this.#failure !== undefined || now() < this.#restUntil;
  }

  /** Resolves once the model has answered for the first time. */
  space(): Promise<Space> {
    this.#space ??= this.#embed(this.#habits.questionPrefix, DECOYS).then(
      (decoys) => ({ model: `${this.#name} ${this.#size}`, decoys }),
      (error) => {
        this.#space = undefined;
        throw error;
      },
    );
    return this.#space;
  }

  /** A text that the model refuses, as for its length, gets a vector that is near nothing, and holds up no other. */
  async embedTexts(texts: string[]): Promise<Vector[]> {
    try {
      return await this.#embed(this.#habits.textPrefix, texts);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    if (texts.length > 1) return (await Promise.all(texts.map((text) => this.embedTexts([text])))).flat();
    this.#log.warn({}, "The model refused a piece of a note, which only its words can find");
    return [new Int8Array(this.#size ?? 0)];
  }

  /** Gives the failure in place of the vector, since a question is answered either way. */
  async embedQuestion(text: string): Promise<QuestionVector | ModelError> {
    const slow = new ModelError(`it did not answer within ${PATIENCE_MS / 1000} s`);
    if (now() < this.#restUntil) return slow;
    const embedding = this.space().then(async (space) => {
      const [vector] = await this.#embed(this.#habits.questionPrefix, [text]);
      this.#restUntil = 0;
      return { ...space, vector: vector as Vector };
    });
    if (await endsWithin(embedding, PATIENCE_MS)) return embedding.catch((error: ModelError) => error);
    this.#restUntil = now() + REST_MS;
    return slow;
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.model.close();
  }

  async #embed(prefix: string, texts: string[]): Promise<Vector[]> {
    try {
      if (this.#isClosed) throw new ModelError("the gateway is closing");
      const embeddings = await this.model.embed(texts.map((text) => prefix + text));
      if (embeddings.length !== texts.length)
        throw new ModelError(`it gave ${embeddings.length} vectors for ${texts.length} texts`);
      const size = this.#size ?? embeddings[0]?.length;
      const odd = embeddings.find(({ length }) => length !== size || length === 0);
      if (odd) throw new ModelError(`it gave a vector of ${odd.length} numbers, where others have ${size}`);
      [this.#size, this.#failure] = [size, undefined];
      return embeddings.map(toVector);
    } catch (error) {
      if (error instanceof Refusal && this.#size) throw error;
      const { message } = error as ModelError;
      if (message !== this.#failure && !this.#isClosed)
        this.#log.warn({}, `Questions are answered by words alone, since the model failed: ${message}`);
      this.#failure = message;
      throw error;
    }
  }
}
