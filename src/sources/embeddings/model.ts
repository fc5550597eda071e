/** Turns texts into numbers, so that texts of like meaning get like numbers. */
export interface Model {
  /** How many texts are worth giving it at once. */
  readonly batchSize: number;
  /** A list of numbers for each text. Rejects with a `ModelError`. */
  embed(texts: string[]): Promise<number[][]>;
  close(): Promise<void>;
}

/** Its message goes to callers and to the log, so it never quotes a text or a reply. */
export class ModelError extends Error {}

/** The model works, but not for these texts. */
export class Refusal extends ModelError {}

/** What a model was trained to expect. */
export interface Habits {
  questionPrefix: string;
  textPrefix: string;
  pooling: "mean" | "cls";
}

const HABITS: [RegExp, Partial<Habits>][] = [
  [/\be5\b/i, { questionPrefix: "query: ", textPrefix: "passage: " }],
  [/\bnomic-embed\b/i, { questionPrefix: "search_query: ", textPrefix: "search_document: " }],
  [/\bbge\b/i, { pooling: "cls" }],
];

export function habitsOf(name: string): Habits {
  return { questionPrefix: "", textPrefix: "", pooling: "mean", ...HABITS.find(([names]) => names.test(name))?.[1] };
}
