// The ranking by meaning, and how it joins that by words.
import type { Mirror } from "../../mirror/mirror.ts";
import type { Range } from "../../mirror/postings.ts";
import { groupBy } from "../../primitives/lists.ts";
import type { QuestionVector } from "../../sources/embeddings/embedder.ts";
import type { Scope } from "./scope.ts";
import type { Scored } from "./score.ts";

/** How many of the nearest chunks are looked at. */
const DEPTH = 30;
/** What the nearest chunk adds to a score. A passage with all of a question's words scores several times this. */
const BONUS = 0.5;
/** The nearest chunk scores at least this share of the best by words, so that it is given even if it has none of them. */
const LIFT = 0.85;
/** How far above chance a similarity must be, as a share of the way to 1. */
const MARGIN = 0.08;

/** A stretch of a note whose meaning is near the question's. */
export interface Near {
  range: Range;
  /** 1 for the nearest, falling to 0 for those that could be so near by chance. */
  nearness: number;
}

export function nearChunks(mirror: Mirror, scope: Scope, question: QuestionVector): Near[] {
  const noteIds = scope.ids && mirror.postings.notesOf(scope.ids);
  const all = mirror.vectors.compare(question.model, question.vector, noteIds);
  const best = all[0]?.similarity ?? 0;
  const least = all[Math.min(DEPTH, Math.ceil(all.length / 2))]?.similarity ?? 0;
  const chance = Math.max(least, byChance(mirror, question, noteIds));
  return all
    .filter(({ similarity }) => similarity > least)
    .map(({ noteId, first, last, similarity }) => ({
      range: [noteId, first, last],
      nearness: similarity > chance ? (similarity - chance) / (best - chance) : 0,
    }));
}

/** Some chunk is always the nearest. This is a little more than the nearest comes to for a question that nothing bears on. */
function byChance(mirror: Mirror, { model, decoys }: QuestionVector, noteIds: string[] | undefined): number {
  return mirror.recall(`chance ${model} ${noteIds}`, () => {
    const sorted = decoys
      .map((decoy) => mirror.vectors.compare(model, decoy, noteIds)[0]?.similarity ?? 0)
      .sort((a, b) => a - b);
    // The wiki may really bear on a decoy or two, so the highest do not count.
    const [low = 0, high = 0] = [sorted[1], sorted.at(-3)];
    return high + Math.max(MARGIN * (1 - high), high - low);
  });
}

/** An excerpt may also begin in a near chunk where the words are only around it. */
export function addMeaning(passages: Scored[], chunks: Near[]): void {
  const byWords = passages.reduce((best, { score }) => Math.max(best, score), 0);
  const byNote = groupBy(chunks, ({ range: [noteId] }) => noteId);
  for (const passage of passages) {
    const { noteId, ordinal, kind, score } = passage;
    const chunk = byNote.get(noteId)?.find(({ range: [, first, last] }) => ordinal >= first && ordinal <= last);
    if (!chunk || kind === "PROPERTY") continue;
    passage.score = Math.max(score + BONUS * chunk.nearness, LIFT * byWords * chunk.nearness);
    passage.isHit ||= passage.score > 0;
  }
}
