// A folder of meetings with its questions, and how an answer to one is scored.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";

export const BUDGET = 6000;

const questionsShape = z.array(
  z.object({
    question: z.string(),
    /** The path of the one meeting that it is asked of. Without it, it is asked of all. */
    within: z.string().optional(),
    /** Where its answer stands: a path, a first line and a last. */
    spans: z.array(z.tuple([z.string(), z.number(), z.number()])).min(1),
  }),
);

export type Question = z.infer<typeof questionsShape>[number];

export interface Place {
  path: string;
  line: number;
}

export interface Answer {
  /** The passages, in the order in which they would be read. */
  places: Place[];
  /** The one that would be cited first. */
  best: Place | undefined;
}

export interface Score {
  /** The characters returned that lie in the right spans, of the most that could. */
  share: number;
  /** 1 where the passage that is cited first is right. */
  first: number;
  /** 1 where any passage is right. */
  answered: number;
}

export class QuestionSet {
  readonly questions: Question[];
  /** Each meeting's lines, by its path. */
  readonly files = new Map<string, string[]>();

  constructor(dir: string, questionsFile: string) {
    this.questions = questionsShape.parse(JSON.parse(readFileSync(questionsFile, "utf8")));
    for (const path of readdirSync(dir, { recursive: true, encoding: "utf8" }))
      if (path.endsWith(".md")) this.files.set(path, readFileSync(join(dir, path), "utf8").split("\n"));
  }

  score({ spans }: Question, { places, best }: Answer): Score {
    const isRight = (place?: Place): boolean =>
      spans.some(([path, from, to]) => path === place?.path && place.line >= from && place.line <= to);
    const sizeOf = ({ path, line }: Place): number => this.files.get(path)?.[line - 1]?.length ?? 0;
    const possible = spans
      .flatMap(([path, from, to]) => this.files.get(path)?.slice(from - 1, to) ?? [])
      .join("").length;
    const found = places.filter(isRight).reduce((sum, place) => sum + sizeOf(place), 0);
    return {
      share: Math.min(1, found / Math.min(BUDGET, possible)),
      first: Number(isRight(best)),
      answered: Number(found > 0),
    };
  }
}
