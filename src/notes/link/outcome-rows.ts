// A note's decisions and tasks, as the mirror's rows.

import type { WrittenOutcome } from "../../mirror/outcomes.ts";
import { wordsOf } from "../../mirror/text/fold.ts";
import { findDate } from "../annotate/dates.ts";
import { SAYS_DONE } from "../annotate/markers.ts";
import { onlyOrganises } from "../annotate/phrases.ts";
import { numberOf } from "../ids.ts";
import type { Note, Paragraph } from "../note.ts";
import type { Speaker } from "../paragraph.ts";
import { seriesOf } from "./series.ts";

/** A task of fewer words, such as "Follow up", is the same only under the same heading of the same series. */
const WORDS_TO_TELL_APART = 5;
const LONGEST = 1000;
const STILL_OPEN = /(?:\bstatus: |[(（[](?:carried over|ongoing|still open)).*$/i;

/** Undefined for a passage that is neither, and for a task in the wording of someone who turns out to be no person. */
export function outcomeOf(
  { outcome }: Paragraph,
  nameOf: (owner: Speaker) => string | undefined,
): Omit<WrittenOutcome, "passage" | "key"> | undefined {
  if (!outcome) return undefined;
  const { kind, isInferred } = outcome;
  const named = outcome.owners.flatMap((owner) => nameOf(owner) ?? (owner.isPerson ? owner.name : []));
  return isInferred && named.length === 0 && outcome.owners.length > 0
    ? undefined
    : { kind, isInferred, owners: [...new Set(named)] };
}

/** What two passages share that record the same task, or that record one decision in two files of one meeting. */
export function outcomeKeyOf(
  { text, outcome, parent }: Pick<Paragraph, "text" | "outcome" | "parent">,
  { paragraphs, path }: Pick<Note, "paragraphs" | "path">,
  { meeting, isDated, owners }: { meeting: string; isDated: boolean; owners: string[] },
): string {
  const words = wordsOf(text.slice(outcome?.start).slice(0, LONGEST).replace(SAYS_DONE, "").replace(STILL_OPEN, ""));
  const isTask = outcome?.kind !== "DECISION";
  const above = paragraphs[parent ?? -1];
  const isUnderTopic =
    above && (above.listDepth > 0 || above.parent !== undefined) && !onlyOrganises(above.text) && !findDate(above.text);
  const context = isTask && words.length < WORDS_TO_TELL_APART ? [seriesOf(path), isUnderTopic && above.text] : [];
  return numberOf(JSON.stringify([isTask && isDated ? "" : meeting, isTask, words, owners, context]), 52).toString(36);
}
