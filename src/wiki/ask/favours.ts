// What a question favours beside its words. None of it is a filter.

import type { Mirror } from "../../mirror/mirror.ts";
import { wordsOf } from "../../mirror/text/fold.ts";
import type { Named } from "./named.ts";
import type { Question } from "./question.ts";
import type { Scope } from "./scope.ts";
import type { Scored } from "./score.ts";

/** What a score is multiplied by. */
const FACTORS = { speaker: 1.6, period: 1.5, askedDecision: 1.3, markedDecision: 1.25, latest: 1.5 };
const MONTH_MS = 30 * 86_400_000;
/** Notes that nobody marked up record a decision in words such as these, or under such a heading. */
const DECIDED = `decided OR decision OR agreed OR consensus OR conclusion OR resolved OR resolution OR approved
  OR 결정 OR 합의 OR 결론 OR 확정 OR 決定 OR 合意 OR 結論`;

export class Favours {
  readonly #question: Question;
  readonly #people: string[];
  /** The ids of the passages in the question's period, and of the decisions if it asks for those. */
  readonly #inPeriod: Set<number>;
  readonly #decisions: Set<number>;

  constructor({ postings }: Mirror, scope: Scope, question: Question, named: Named[]) {
    const { period, wantsDecisions } = question;
    this.#question = question;
    this.#people = named.filter(({ isPerson }) => isPerson).map(({ guid }) => guid);
    this.#inPeriod = new Set(period && postings.passing(period));
    this.#decisions = new Set(
      wantsDecisions ? [...postings.decisions(), ...postings.matching(DECIDED, scope.range)] : [],
    );
  }

  /** What a question with no keywords asks for, such as "What was decided in March?". Undefined where it favours nothing. */
  get all(): number[] | undefined {
    const { period, wantsDecisions } = this.#question;
    if (wantsDecisions) return [...this.#decisions].filter((id) => !period || this.#inPeriod.has(id));
    return period && [...this.#inPeriod];
  }

  /** What a passage's score is multiplied by, as far as its id tells. */
  factorOf(id: number): number {
    if (this.#inPeriod.size + this.#decisions.size === 0) return 1;
    return (this.#inPeriod.has(id) ? FACTORS.period : 1) * (this.#decisions.has(id) ? FACTORS.askedDecision : 1);
  }

  apply(passages: Scored[]): void {
    const { keywords, wantsLatest } = this.#question;
    const asked = new Set(keywords.flatMap(({ words }) => words));
    // A speaker who has no page is known by the label alone, as in "Grad B:".
    const isAsked = (words: string[]): boolean =>
      words.some((word) => asked.has(word)) && words.every((word) => word.length === 1 || asked.has(word));
    const labels = new Set([...new Set(passages.map(({ label }) => label))].filter((label) => isAsked(wordsOf(label))));
    const newest = passages.reduce((latest, { time, isHit }) => Math.max(latest, isHit ? (time ?? 0) : 0), 0);
    for (const passage of passages) {
      const { id, speaker, label, time, kind } = passage;
      passage.score *= this.factorOf(id);
      // Asked for the latest, an old decision must not outrank the news since.
      if (kind === "DECISION" && !wantsLatest) passage.score *= FACTORS.markedDecision;
      if (speaker ? this.#people.includes(speaker) : labels.has(label)) passage.score *= FACTORS.speaker;
      if (wantsLatest && time !== null)
        passage.score *= 1 + (FACTORS.latest - 1) / Math.sqrt(1 + Math.max(0, newest - time) / MONTH_MS);
    }
  }
}
