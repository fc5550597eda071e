// What one wiki has to say to a question, and what it could not see.

import type { Maybe } from "../../primitives/maybe.ts";
import type { QuestionVector } from "../../sources/embeddings/embedder.ts";
import type { Indexer } from "../../sources/embeddings/indexer.ts";
import { type Caveat, isMatched, ofModelFailure } from "../caveats.ts";
import { findNote } from "../notes.ts";
import { findPassages, type PassageChoice } from "../passages.ts";
import type { Wiki } from "../wiki.ts";
import type { Named } from "./named.ts";
import type { Pick } from "./picks.ts";
import type { Question } from "./question.ts";
import { search } from "./search.ts";

export interface Inquiry {
  question: Question;
  maxChars: number;
  /** Present where the model has embedded the question. */
  meaning?: { vector: QuestionVector; indexer: Indexer };
}

export interface Finding {
  wiki: Wiki;
  picks: Pick[];
  named: Named[];
  /** The question's words that no passage has, as they were written. */
  unmatched: string[];
  isByMeaning: boolean;
  caveats: Caveat[];
}

export function findIn(wiki: Wiki, choice: PassageChoice, { question, maxChars, meaning }: Inquiry): Maybe<Finding> {
  return findPassages(wiki, choice, (found) => {
    const { filter } = found;
    if (choice.noteId !== undefined) findNote(wiki, { noteId: choice.noteId });
    const ofVectors = meaning ? missingVectors(wiki, meaning) : [];
    // Until every note has its vectors, meaning would favour the notes that do.
    const vector = ofVectors.length === 0 ? meaning?.vector : undefined;
    const confirmed = found.confirm(
      () => search(wiki.mirror, { question, filter, maxChars, vector }),
      ({ picks }) => picks.map(({ passage }) => passage),
      (results, isConfirmed) => ({ ...results, picks: results.picks.filter(({ passage }) => isConfirmed(passage)) }),
    );
    return wiki.after(confirmed, ({ picks, named, hits }) => ({
      ...{ wiki, picks, named },
      unmatched: hits.unmatched
        .filter((keyword) => !isMatched(wiki, { ...keyword, isPrefix: false }, filter))
        .map(({ written }) => written),
      isByMeaning: vector !== undefined,
      caveats: [...found.blindSpots(hits.anyClue), ...ofVectors],
    }));
  });
}

/** Says why some notes lack their vectors, if any do, and starts the making of those. */
function missingVectors(
  { mirror, reader, workspace }: Wiki,
  { vector, indexer }: Required<Inquiry>["meaning"],
): Caveat[] {
  const count = mirror.vectors.countMissing(vector.model);
  if (count === 0) return [];
  const failure = indexer.failures.get(mirror);
  indexer.fill(reader);
  workspace.run.expireAt(0);
  if (failure) return [ofModelFailure(failure)];
  return [
    { code: "SYNCING", count, message: `This is by words alone, while notes are being embedded. Left: ${count}.` },
  ];
}
