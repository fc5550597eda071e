// A note's decisions and tasks, as the mirror's rows.

import type { WrittenOutcome } from "../../mirror/outcomes.ts";
import { wordsOf } from "../../mirror/text/fold.ts";
import { findDate } from "../annotate/dates.ts";
import { SAYS_DONE } from "../annotate/markers.ts";
import { onlyOrganises } from "../annotate/phrases.ts";
import { numberOf } from "../ids.ts";
import type { NoteMeeting } from "../meetings.ts";
import type { Paragraph } from "../note.ts";
import type { Speaker } from "../paragraph.ts";

/** A task of fewer words, such as "Follow up", is the same only under the same heading of the same series. */
const WORDS_TO_TELL_APART = 5;
const LONGEST = 1000;
const LONGEST_TOPIC = 200;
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
  paragraph: Pick<Paragraph, "text" | "outcome" | "parent">,
  paragraphs: Paragraph[],
  { meeting, isDated, owners }: { meeting: Pick<NoteMeeting, "key" | "series">; isDated: boolean; owners: string[] },
): string {
  const body = paragraph.text.slice(paragraph.outcome?.start).slice(0, LONGEST);
  const words = wordsOf(body.replace(SAYS_DONE, "").replace(STILL_OPEN, ""));
  const isTask = paragraph.outcome?.kind !== "DECISION";
  // An owner whom the text names is among its words, whether or not this note shows who that is.
  const otherOwners = owners.filter((name) => !wordsOf(name).some((word) => words.includes(word)));
  const context =
    isTask && words.length < WORDS_TO_TELL_APART ? [meeting.series, topicAbove(paragraph, paragraphs)] : [];
  // Without a date, nothing says which of two meetings came first.
  const scope = isTask && isDated ? "" : meeting.key;
  return numberOf(JSON.stringify([scope, isTask, words, otherOwners, context]), 52).toString(36);
}

/** The nearest heading or item above a paragraph that is more than a title, a date or the likes of "Action items". */
function topicAbove({ parent }: Pick<Paragraph, "parent">, paragraphs: Paragraph[]): string | undefined {
  const above = paragraphs[parent ?? -1];
  if (!above || above.isTitle || above.date !== paragraphs[above.parent ?? -1]?.date) return undefined;
  const text = above.text.slice(0, LONGEST_TOPIC);
  return onlyOrganises(text) || findDate(text) ? topicAbove(above, paragraphs) : text;
}
