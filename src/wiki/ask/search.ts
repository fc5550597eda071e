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
import { type Scored, scoreByWords } from "./score.ts";

/** About how many passages are scored. A larger budget needs more to choose from. */
const LEAST_SCORED = 2000;
const CHARS_PER_SCORED = 5;
const SHORT_PASSAGE = 30;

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
  const named = pagesNamedIn(mirror, question);
  const favours = new Favours(mirror, scope, question, named);
  const keywords =
    question.keywords.length > 0 || asksForNewest(question, scope) ? question.keywords : question.framing;
  const hits = findHits(mirror, scope, keywords, named);
  if (keywords.length === 0 && asksForNewest(question, scope)) {
    const ids = favours.all?.filter((id) => scope.has(id)) ?? scope.ids;
    const newest = mirror.passages.get(mirror.postings.newest(ids, Math.ceil(maxChars / SHORT_PASSAGE)));
    const said = newest.filter(({ kind }) => kind !== "HEADING" && kind !== "PROPERTY");
    return { picks: said.map((passage) => ({ passage, score: 1 })), named, hits };
  }

  const room = Math.max(LEAST_SCORED, maxChars / CHARS_PER_SCORED);
  // 1. Choose where to look: around the best hits, and in the chunks nearest in meaning.
  const chunks = vector ? nearChunks(mirror, scope, vector) : [];
  const places = [
    ...mirror.postings.placesOf(bestHits(mirror, hits, favours, room)),
    ...chunks.map(({ range }) => range),
  ];
  // 2. Score every passage there.
  const runs = runsAround(mirror, scope, places).map((run) => scoreByWords(run, hits));
  const passages = ([] as Scored[]).concat(...runs);
  if (vector) addMeaning(passages, chunks);
  favours.apply(passages);
  // 3. Spend the budget.
  return { picks: pickPassages(mirror, runs, maxChars), named, hits };
}

/** With no subject, as in "What was decided in March?", a question asks for all of something. Failing that, its words are all it has. */
function asksForNewest({ period, wantsDecisions, wantsLatest }: Question, scope: Scope): boolean {
  return period !== undefined || wantsDecisions || wantsLatest || scope.ids !== undefined;
}
