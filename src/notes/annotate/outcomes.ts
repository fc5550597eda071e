// Which passages are decisions and tasks.

import type { Annotation } from "../document.ts";
import type { Speaker } from "../paragraph.ts";
import type { Attendee } from "./attendee-names.ts";
import { bareHeading } from "./labels.ts";
import { kindUnder, type Marker, markerOf, type OutcomeKind, SAYS_DONE } from "./markers.ts";
import { isFullName, isPlaceholder } from "./names.ts";
import { findSections, type Section } from "./outcome-sections.ts";
import { cellsOf, ownerColumnOf, ownersOf, undertakersIn } from "./owners.ts";
import { HAS_CJK } from "./phrases.ts";
import { Roster } from "./roster.ts";
import { linesOf, type Segment } from "./segments.ts";
import type { Spoken } from "./speakers.ts";
import { isQuestion, promises, saysDecided, saysToDo, sentencesOf } from "./wording.ts";
import { oneOf, wordsFor } from "./words.ts";

export interface Outcome extends Annotation {
  readonly kind: OutcomeKind;
  /** It comes from the wording alone. Such a task with owners is one only if one of them turns out to be a person. */
  readonly isInferred: boolean;
  readonly owners: readonly Speaker[];
  /** The offset at which its text starts, past any label. */
  readonly start: number;
}

interface Clues {
  segment: Segment;
  /** Its text, past the label of a person who speaks. */
  said: string;
  marker: Marker | undefined;
  /** Whom its label stands for, person or not. */
  speaker: Speaker | undefined;
  section: Section | undefined;
  roster: Roster;
  isEvent: boolean;
}

const BOXES = { empty: "OPEN_TASK", started: "OPEN_TASK", ticked: "DONE_TASK", cancelled: "none" } as const;
const NO_OUTCOME = new RegExp(`^${wordsFor("noOutcome")}[.。]?$`, "i");
/** Said under a heading of decisions, and yet none. */
const OPINION = /^(?:I|I['’](?:m|d|ve)|My|Personally|저는|제 생각|私は)(?![\w/-])/i;
const PAUSE = oneOf("pause");
/** In a longer turn of a transcript, people speak of decisions in passing. */
const LONGEST_INFERRED_TURN = 300;

/** The first rule that gives a verdict decides. */
const RULES: [
  rule: string,
  isInferred: boolean,
  verdict: (clues: Clues) => OutcomeKind | "none" | false | undefined,
][] = [
  ["struck out", false, ({ segment }) => isStruckOut(segment) && "none"],
  ["box", false, boxKind],
  ["label", false, labelKind],
  ["section", false, (clues) => isPartOfSection(clues) && clues.section?.kind],
  ["wording of a decision", true, (clues) => readsAsDecision(clues) && "DECISION"],
  [
    "wording of a task",
    true,
    (clues) => mayInfer(clues) && (undertakersOf(clues).length > 0 || saysToDo(clues.said)) && "OPEN_TASK",
  ],
];

/** For each segment, whether it is a decision or a task. */
export function findOutcomes(
  segments: readonly Segment[],
  speakers: readonly (Spoken | undefined)[],
  attendees: readonly Attendee[],
  isEvent: boolean,
): (Outcome | undefined)[] {
  const roster = new Roster(attendees);
  const sections = findSections(segments, speakers, isEvent);
  let ownerColumn = -1;
  return segments.map((segment, index): Outcome | undefined => {
    const { block, parent, text } = segment;
    const { speaker, labelLength = 0 } = speakers[index] ?? {};
    if (block.row?.isHeader) ownerColumn = ownerColumnOf(block);
    const section = sections[index];
    if (section === "opens" || block.level > 0 || block.row?.isHeader || segment.property) return undefined;

    const said = speaker?.isPerson ? text.slice(labelLength).trimStart() : text;
    // "Ann: agreed" is no label of a decision.
    const clues = {
      segment,
      said,
      marker: markerOf(said, isEvent && said === text) ?? (isEvent ? boldOpeningOf(segment) : undefined),
      speaker,
      section,
      roster,
      isEvent,
    };
    for (const [rule, isInferred, verdict] of RULES) {
      const kind = verdict(clues);
      if (kind === "none") return undefined;
      if (!kind) continue;
      const start = clues.marker ? text.length - said.length + clues.marker.length : 0;
      const cell = block.row && cellsOf(block)[ownerColumn];
      const task = { body: text.slice(start), aside: clues.marker?.aside, cell, above: parent?.text };
      const owners = kind === "DECISION" ? [] : isInferred ? undertakersOf(clues) : ownersOf(task, roster);
      return {
        rule,
        kind: kind === "OPEN_TASK" && SAYS_DONE.test(text) ? "DONE_TASK" : kind,
        isInferred,
        owners,
        start,
      };
    }
    return undefined;
  });
}

function isPartOfSection({ section, segment: { block, text }, said, roster }: Clues): boolean {
  if (!section || !/\p{L}/u.test(said) || isPlaceholder(text) || NO_OUTCOME.test(text)) return false;
  if (/[:：]$/.test(text) && text.split(" ").length <= 3) return false;
  if (section.kind === "DECISION") return !isQuestion(said) && !OPINION.test(said) && !isPause(said);
  return (block.role === "item" || block.role === "row") && !isOnlyName(text, roster);
}

function isPause(text: string): boolean {
  return PAUSE.test(text) || PAUSE.test(bareHeading(text));
}

/** "Decision: none" and "Decision: do we go on?" are none. */
function labelKind({ marker, said }: Clues): OutcomeKind | "none" | undefined {
  if (!marker) return undefined;
  const body = said.slice(marker.length);
  const isAsked = marker.kind === "DECISION" && sentencesOf(body).every(isQuestion);
  return isAsked || NO_OUTCOME.test(body) ? "none" : marker.kind;
}

/** A line such as "**Conclusion**" with no blank line after it is the label of the paragraph that it opens. */
function boldOpeningOf(segment: Segment): Marker | undefined {
  const [first, second] = segment.block.breaks.length > 0 ? linesOf(segment) : [];
  const kind = first?.isBold ? kindUnder(first.text) : undefined;
  return kind && second && { kind, length: second.at - segment.at };
}

/** A box that holds only a name is a vote, and one in a quotation is someone else's. */
function boxKind({ segment: { block, at, text, parent }, roster }: Clues): OutcomeKind | "none" | undefined {
  if (!block.box || block.listDepth === 0 || at > 0) return undefined;
  const isVote =
    isOnlyName(text, roster) ||
    (isFullName(text) && /\b(?:vot(?:e|es|ing)|approv|sign)/i.test(parent?.text.slice(0, 200) ?? ""));
  return block.isQuoted || isVote ? "none" : BOXES[block.box];
}

function isOnlyName(text: string, roster: Roster): boolean {
  return (
    /^@[\w-]+$/.test(text) || (text.length < 40 && !/[:([]| [-–—] /.test(text) && roster.find(text)?.isPerson === true)
  );
}

function isStruckOut({ block: { marks }, at, text }: Segment): boolean {
  const struck = at === 0 ? marks.filter(({ kind }) => kind === "struck") : [];
  return 2 * struck.reduce((sum, { start, end }) => sum + end - start, 0) > text.length;
}

function mayInfer({ isEvent, segment }: Clues): boolean {
  return isEvent && !segment.block.isQuoted;
}

function readsAsDecision(clues: Clues): boolean {
  const { said, roster } = clues;
  if (!mayInfer(clues) || isLongTurn(clues) || isRemark(clues) || !saysDecided(said)) return false;
  // Korean and Japanese say in the same words that one person is to do something.
  return !(HAS_CJK.test(said) && undertakersIn(said, roster).some(({ isPerson }) => isPerson));
}

function isLongTurn({ speaker, said }: Clues): boolean {
  return speaker !== undefined && said.length > LONGEST_INFERRED_TURN;
}

/** One person's "No objections." or "Agreed." speaks for nobody else. */
function isRemark({ segment, said }: Clues): boolean {
  return said !== segment.text && /^(?:no objections?\W*$|(?:[\w ]{1,20}, )?agreed (?!to\b))/i.test(said);
}

function undertakersOf({ segment, said, speaker, roster }: Clues): Speaker[] {
  const isOwn = speaker && promises(said === segment.text ? said.replace(/^[^:]{1,40}: /, "") : said);
  return [...(isOwn ? [speaker] : []), ...undertakersIn(said, roster)];
}
