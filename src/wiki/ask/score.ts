// What a passage is worth to a question, by words. The numbers were tuned on the sets that docs/questions.md names.
import type { Outline } from "../../mirror/postings.ts";
import { type Hits, weightOf } from "./hits.ts";

/** A passage of up to this length is not held to be long. */
export const USUAL_CHARS = 250;
/** What a word counts for in a heading or a list item above, against one in the passage itself. */
const ABOVE = 0.7;

/** How a word lends score to the passages around it. */
interface Lending {
  /** The most that it can lend. */
  weight: number;
  /** It fades to about a third over this much text. */
  chars: number;
  /** As in BM25, each further occurrence adds less. This many give half of the most. */
  half: number;
  /** What it lends to earlier passages, against later ones. */
  backward: number;
}

/** An answer follows its question, and often shares no word with it. */
const TO_REPLY: Lending = { weight: 0.4, chars: 200, half: 0.7, backward: 0.35 };
/** A discussion keeps coming back to its subject, where a passing remark does not. */
const TO_DISCUSSION: Lending = { weight: 5, chars: 3500, half: 1.8, backward: 1 };

export interface Scored extends Outline {
  score: number;
  /** It bears on the question by itself, and not only through its neighbours. */
  isHit: boolean;
}

export function scoreByWords(run: Outline[], hits: Hits): Scored[] {
  const inherited = inheritedBits(run, hits);
  const [toReply, toDiscussion] = [lent(run, hits, TO_REPLY), lent(run, hits, TO_DISCUSSION)];
  return run.map((outline, index) => {
    const [own, above] = [hits.own[outline.id] ?? 0, (hits.above[outline.id] ?? 0) | (inherited[index] ?? 0)];
    const covered = weightOf(hits, own) + ABOVE * weightOf(hits, above & ~own);
    const score = ownScore(outline, covered) + (toReply[index] ?? 0) + (toDiscussion[index] ?? 0);
    return Object.assign(outline, { score, isHit: covered > 0 });
  });
}

/** `covered` is the share of the question that it holds. One short sentence with all of it beats a long discussion. */
function ownScore({ length, isBare }: Outline, covered: number): number {
  const wordiness = 0.3 + 0.7 * Math.sqrt(Math.max(1, length / USUAL_CHARS));
  return ((isBare ? 0.5 : 1) * (0.4 * covered + 2.6 * covered ** 2)) / wordiness;
}

/** What each passage of a run gets from the words in all of them. */
function lent(run: Outline[], { own, weights }: Hits, { weight, chars, half, backward }: Lending): Float64Array {
  const scores = new Float64Array(run.length);
  // From the middle of the passage before to the middle of this one.
  const fades = run.map(({ length }, index) => Math.exp(-(length + (run[index - 1]?.length ?? 0)) / 2 / chars));
  for (const [bit, share] of weights.entries()) {
    const holds = run.map(({ id }) => ((own[id] ?? 0) >> bit) & 1);
    if (!holds.includes(1)) continue;
    const fromLater = new Float64Array(run.length);
    for (let index = run.length - 2; index >= 0; index--)
      fromLater[index] = ((fromLater[index + 1] ?? 0) + (holds[index + 1] ?? 0)) * (fades[index + 1] ?? 0);
    for (let [index, soFar] = [0, 0]; index < run.length; index++) {
      soFar = soFar * (fades[index] ?? 0) + (holds[index] ?? 0);
      const count = soFar + backward * (fromLater[index] ?? 0);
      scores[index] = (scores[index] ?? 0) + (share * weight * count) / (count + half);
    }
  }
  return scores;
}

/** For each passage, the clues in the list items that it lies under. */
function inheritedBits(run: Outline[], { own }: Hits): number[] {
  const byDepth: number[] = [];
  return run.map(({ id, listDepth }) => {
    byDepth.length = Math.max(0, listDepth - 1);
    const bits = byDepth.reduce((all, one) => all | one, 0);
    if (listDepth > 0) byDepth[listDepth - 1] = own[id] ?? 0;
    return bits;
  });
}
