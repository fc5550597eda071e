// Finds the passages of one mirror that bear on a question. docs/questions.md tells how, and how well.

import type { Mirror } from "../../mirror/mirror.ts";
import type { PassageFilter } from "../../mirror/passage-filter.ts";
import type { QuestionVector } from "../../sources/embeddings/embedder.ts";
import { Favours } from "./favours.ts";
import { findHits, type Hits } from "./hits.ts";
import { addMeaning, nearChunks } from "./meaning.ts";
import { type Named, pagesNamedIn } from "./named.ts";
import { type Pick, pickPassages } from "./picks.ts";
import type { Question } from "./question.ts";
import { bestHits, runsAround } from "./runs.ts";
import { Scope } from "./scope.ts";
import { scoreByWords } from "./score.ts";

/** How many hits are looked at. A larger budget needs more to choose from. */
const LEAST_HITS = 150;
const CHARS_PER_HIT = 50;

export interface Search {
  question: Question;
  filter: PassageFilter;
  maxChars: number;
  /** Present where meaning counts too. */
  vector?: QuestionVector;
}

export interface Results {
  picks: Pick[];
  named: Named[];
  hits: Hits;
}

export function search(mirror: Mirror, { question, filter, maxChars, vector }: Search): Results {
  const scope = new Scope(mirror, filter);
  const named = pagesNamedIn(mirror, question.text);
  const favours = new Favours(mirror, scope, question, named);
  const hits = findHits(mirror, scope, question.keywords, named);
  const count = Math.max(LEAST_HITS, Math.ceil(maxChars / CHARS_PER_HIT));

  if (question.keywords.length === 0) {
    const ids = favours.all?.filter((id) => scope.has(id)) ?? scope.ids ?? (question.wantsLatest ? undefined : []);
    const newest = mirror.passages.get(mirror.postings.newest(ids, count));
    const said = newest.filter(({ kind }) => kind !== "HEADING" && kind !== "PROPERTY");
    return { picks: said.map((passage) => ({ passage, score: 1 })), named, hits };
  }

  // 1. Choose where to look: around the best hits, and in the chunks nearest in meaning.
  const chunks = vector ? nearChunks(mirror, scope, vector) : [];
  const places = [
    ...mirror.postings.placesOf(bestHits(mirror, hits, favours, count)),
    ...chunks.map(({ range }) => range),
  ];
  // 2. Score every passage there.
  const runs = runsAround(mirror, scope, places).map((run) => scoreByWords(run, hits));
  addMeaning(runs.flat(), chunks);
  favours.apply(runs.flat());
  // 3. Spend the budget.
  return { picks: pickPassages(mirror, runs, maxChars), named, hits };
}
