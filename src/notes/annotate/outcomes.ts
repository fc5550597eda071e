// Which passages are decisions and tasks.

import type { Annotation, Block } from "../document.ts";
import type { Speaker } from "../paragraph.ts";
import type { Attendee } from "./attendee-names.ts";
import { bareHeading } from "./labels.ts";
import { kindUnder, type Marker, markerOf, type OutcomeKind, SAYS_DONE } from "./markers.ts";
import { isFullName, isPlaceholder } from "./names.ts";
import { cellsOf, ownerColumnOf, ownersOf, undertakersIn } from "./owners.ts";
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

/** What lies under a heading such as "Decisions". */
interface Section {
  kind: OutcomeKind;
  /** Whether it has had a list, a table or a subheading. */
  hasParts?: boolean;
  /** Set once someone speaks after such a part, since the discussion often goes on with no new heading. */
  isOver?: boolean;
}

const BOXES = { empty: "OPEN_TASK", started: "OPEN_TASK", ticked: "DONE_TASK", cancelled: "none" } as const;
const DELIBERATION = oneOf("deliberation");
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
  [
    "wording of a decision",
    true,
    (clues) => mayInfer(clues) && !isLongTurn(clues) && !isRemark(clues) && saysDecided(clues.said) && "DECISION",
  ],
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

/** For each segment, the section that it lies in as things stand there, or that it opens one. */
function findSections(
  segments: readonly Segment[],
  speakers: readonly (Spoken | undefined)[],
  isEvent: boolean,
): (Section | "opens" | undefined)[] {
  /** The section that each heading or list item opens or lies in. */
  const sections = new Map<Block | undefined, Section>();
  /** That of a line such as "**Action items**", which takes the list or table that follows it. */
  let announced: Section | undefined;

  return segments.map((segment, index) => {
    const { block, parent } = segment;
    const { speaker, labelLength = 0 } = speakers[index] ?? {};
    const isListed = block.listDepth > 0 || block.role === "row";
    // "**Conclusion**" takes one paragraph instead.
    const takesParagraph =
      announced?.kind === "DECISION" && !announced.hasParts && !announced.isOver && block.level === 0;
    const taken = isListed || (takesParagraph && !speaker?.isPerson) ? announced : undefined;
    if (!isListed) announced = undefined;
    // Notes often put their whole text under a top heading that was meant for a few lines.
    const isUnderTopHeading = block.level > 0 && parent?.level === 1;
    const opens = isEvent && block.role !== "row" && !speaker?.isPerson ? opensSection(segment) : undefined;
    const around = taken ?? (isUnderTopHeading ? undefined : sections.get(parent));
    const section: Section | undefined = opens ? { kind: opens } : around && within(around, segment);
    if (section && segment.at === 0) sections.set(block, section);
    // A line such as "**Options considered**" takes the list that follows it out of the section.
    if (around && !section && block.level === 0 && !isListed) announced = { ...around, isOver: true };
    if (opens && block.level === 0 && !isListed) announced = section;
    if (opens) return "opens";
    if (section && (isListed || block.level > 0)) section.hasParts = true;
    if (section?.hasParts && !isListed && labelLength > 0) section.isOver = true;
    return section?.isOver ? undefined : section;
  });
}

/** "Agreed." is a remark, where "Agreed:" is a label. */
function opensSection({ text, block }: Segment): OutcomeKind | undefined {
  const isRemark =
    block.level === 0 && /^\W*(?:agreed|consensus|aligned)\b[^:]*$/i.test(text) && block.marks.length === 0;
  return isRemark ? undefined : kindUnder(text);
}

/** The section that goes on at `segment`. What lies under "Options considered" was not decided. */
function within(section: Section, { text }: Segment): Section | undefined {
  return section.kind === "DECISION" && DELIBERATION.test(bareHeading(text)) ? undefined : section;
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
    isOnlyName(text, roster) || (isFullName(text) && /\b(?:vot(?:e|es|ing)|approv|sign)/i.test(parent?.text ?? ""));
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
