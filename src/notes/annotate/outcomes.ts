// Which passages are decisions and tasks.

import type { Annotation, Block } from "../document.ts";
import type { PassageKind } from "../paragraph.ts";
import { bareHeading } from "./labels.ts";
import { isPlaceholder } from "./names.ts";
import type { Segment } from "./segments.ts";
import type { Spoken } from "./speakers.ts";
import { oneOf, wordsFor } from "./words.ts";

export interface Outcome extends Annotation {
  /** `TEXT` for a task that was cancelled. */
  readonly kind: Exclude<PassageKind, "HEADING" | "PROPERTY">;
}

type Kind = Outcome["kind"];

interface Clues {
  segment: Segment;
  /** Of its speaker's label. */
  labelLength: number;
  section: Section | undefined;
  isEvent: boolean;
}

/** What lies under a heading such as "Decisions". */
interface Section {
  kind: Kind;
  /** Whether it has had a list, a table or a subheading. */
  hasParts?: boolean;
  /** Set once someone speaks after such a part, since the discussion often goes on with no new heading. */
  isOver?: boolean;
}

const BOXES = { empty: "OPEN_TASK", started: "OPEN_TASK", ticked: "DONE_TASK", cancelled: "TEXT" } as const;
const KEYWORD = /^(?:TODO|DOING|(DONE)):? (?=\S)/;
// Minutes often number them, and put them in tables: "Decision 12.1: …", "Action 3 | …".
const LABEL = new RegExp(
  String.raw`^(?:(${wordsFor("decisionLabel")})|${wordsFor("taskLabel")})(?:(?: #?\d[\d.]{0,8}[a-z]?)? ?[:：]| \d[\d.]{0,8} \|) ?\S`,
  "i",
);
// In an event, a word for a heading serves as a label too: "Conclusion: …", "Next step: …".
const OPENING = /^([^:：]{2,25})[:：] ?\S/;
const DECISIONS = oneOf("decisionHeading");
const TASKS = oneOf("taskHeading");
const KNOWN_PART = oneOf("decisionHeading", "taskHeading", "summaryHeading");
const DELIBERATION = oneOf("deliberation");
const NO_OUTCOME = new RegExp(`^(?:[^:：]{2,25}[:：] ?)?${wordsFor("noOutcome")}[.。]?$`, "i");

/** The first rule that gives a kind decides. */
const RULES: [rule: string, kindOf: (clues: Clues) => Kind | undefined][] = [
  [
    "box",
    ({ segment: { block, at } }) => (block.box && block.listDepth > 0 && at === 0 ? BOXES[block.box] : undefined),
  ],
  ["keyword or label", ({ segment }) => markedKind(segment.text)],
  [
    "heading's word as a label",
    ({ segment, isEvent }) => (isEvent ? sectionOf(OPENING.exec(segment.text)?.[1]) : undefined),
  ],
  ["section", (clues) => (isPartOfSection(clues) ? clues.section?.kind : undefined)],
];

/** What a passage's own first words make it. */
export function markedKind(text: string): Kind | undefined {
  const keyword = KEYWORD.exec(text);
  if (keyword) return keyword[1] ? "DONE_TASK" : "OPEN_TASK";
  const label = LABEL.exec(text);
  return label ? (label[1] ? "DECISION" : "OPEN_TASK") : undefined;
}

/** For each segment, whether it is a decision or a task. */
export function findOutcomes(
  segments: readonly Segment[],
  speakers: readonly (Spoken | undefined)[],
  isEvent: boolean,
): (Outcome | undefined)[] {
  /** The section that each heading or list item opens or lies in. */
  const sections = new Map<Block | undefined, Section>();
  /** That of a line such as "**Action items**", which takes the list or table that follows it. */
  let announced: Section | undefined;

  return segments.map((segment, index) => {
    const { block, parent } = segment;
    const { speaker, labelLength = 0 } = speakers[index] ?? {};
    const isListed = block.listDepth > 0 || block.role === "row";
    if (!isListed) announced = undefined;
    // Notes often put their whole text under a top heading that was meant for a few lines.
    const isUnderTopHeading = block.level > 0 && parent?.level === 1;
    const opens = isEvent && block.role !== "row" && !speaker?.isPerson ? sectionOf(segment.text) : undefined;
    const around = announced ?? (isUnderTopHeading ? undefined : sections.get(parent));
    const section: Section | undefined = opens ? { kind: opens } : around && within(around, segment);
    if (section && segment.at === 0) sections.set(block, section);
    // A line such as "**Options considered**" takes the list that follows it out of the section.
    if (around && !section && block.level === 0 && !isListed) announced = { ...around, isOver: true };
    if (opens && block.level === 0 && !isListed) announced = section;
    if (section && !opens && (isListed || block.level > 0)) section.hasParts = true;
    if (block.level > 0 || block.row?.isHeader || segment.property || opens) return undefined;

    if (section?.hasParts && !isListed && labelLength > 0) section.isOver = true;
    return outcomeOf({ segment, labelLength, section, isEvent });
  });
}

function outcomeOf(clues: Clues): Outcome | undefined {
  for (const [rule, kindOf] of RULES) {
    const kind = kindOf(clues);
    if (kind) return rule === "box" || !saysNone(clues.segment.text) ? { rule, kind } : undefined;
  }
  return undefined;
}

/** The section that goes on at `segment`. What lies under "Options considered" was not decided. */
function within(section: Section, { text }: Segment): Section | undefined {
  return section.kind === "DECISION" && DELIBERATION.test(bareHeading(text)) ? undefined : section;
}

/** "No decisions were made", or "Decision: none". "Budget: none" may well be what was decided. */
function saysNone(text: string): boolean {
  if (!NO_OUTCOME.test(text)) return false;
  const label = OPENING.exec(text)?.[1];
  return !label || markedKind(text) !== undefined || sectionOf(label) !== undefined;
}

/** What a heading such as "Conclusion/Resolution" or "Notes and action items" stands over. */
function sectionOf(heading: string | undefined): Kind | undefined {
  if (!heading || heading.length > 50) return undefined;
  const parts = bareHeading(heading).split(/ ?[/&,・]+ ?| and | 및 /i);
  if (!parts.every((part) => KNOWN_PART.test(part))) return undefined;
  if (parts.some((part) => DECISIONS.test(part))) return "DECISION";
  return parts.some((part) => TASKS.test(part)) ? "OPEN_TASK" : undefined;
}

function isPartOfSection({ section, segment: { block, text }, labelLength }: Clues): boolean {
  if (!section || section.isOver || isPlaceholder(text) || labelLength === text.length) return false;
  return (section.kind === "DECISION" || block.role === "item" || block.role === "row") && /\p{L}/u.test(text);
}
