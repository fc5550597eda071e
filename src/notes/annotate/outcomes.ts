// Which passages are decisions and tasks.

import { type Entry, isListItem, type PassageKind } from "../formats/outline.ts";
import { bareHeading } from "./labels.ts";
import { isPlaceholder } from "./names.ts";
import { oneOf, wordsFor } from "./words.ts";

type Outcome = Extract<PassageKind, "DECISION" | "OPEN_TASK" | "DONE_TASK">;

/** What lies under a heading such as "Decisions". */
interface Section {
  kind: Outcome;
  /** Whether it has had a list, a table or a subheading. */
  hasParts?: boolean;
  /** Set once people speak after those, since the talk often goes on with no new heading. */
  isOver?: boolean;
}

const BOX = /^\[([ xX/-])\] /;
const BOXES: Record<string, PassageKind> = {
  " ": "OPEN_TASK",
  "/": "OPEN_TASK",
  x: "DONE_TASK",
  X: "DONE_TASK",
  "-": "TEXT",
};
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

/** What a passage's own first words make it. */
export function markedKind(text: string): Outcome | undefined {
  const keyword = KEYWORD.exec(text);
  if (keyword) return keyword[1] ? "DONE_TASK" : "OPEN_TASK";
  const label = LABEL.exec(text);
  return label ? (label[1] ? "DECISION" : "OPEN_TASK") : undefined;
}

/** Gives a kind to each entry that is a decision or a task. */
export function markOutcomes(entries: Entry[], isEvent: boolean): void {
  /** The section that each heading or list item opens or lies in. */
  const sections = new Map<Entry | undefined, Section>();
  /** That of a line such as "**Action items**", which takes the list or table that follows it. */
  let announced: Section | undefined;

  for (const entry of entries) {
    const { block, passage, parent, speaker } = entry;
    const isListed = block.depth > 0 || block.role === "row";
    if (!isListed) announced = undefined;
    // Notes often put their whole text under a top heading that was meant for a few lines.
    const isUnderTopHeading = block.level > 0 && parent?.block.level === 1;
    const opens = isEvent && block.role !== "row" && !speaker?.isPerson ? sectionOf(passage.text) : undefined;
    const around = announced ?? (isUnderTopHeading ? undefined : sections.get(parent));
    const section: Section | undefined = opens ? { kind: opens } : around && within(around, entry);
    if (section) sections.set(entry, section);
    // A line such as "**Options considered**" takes the list that follows it out of the section.
    if (around && !section && block.level === 0 && !isListed) announced = { ...around, isOver: true };
    if (opens && block.level === 0 && !isListed) announced = section;
    if (section && !opens && (isListed || block.level > 0)) section.hasParts = true;
    if (block.level > 0 || block.isHeader || entry.kind || opens) continue;

    if (section?.hasParts && !isListed && entry.labelLength > 0) section.isOver = true;
    const box = block.depth > 0 ? BOXES[BOX.exec(entry.source)?.[1] ?? ""] : undefined;
    const marked = markedKind(passage.text) ?? (isEvent ? sectionOf(OPENING.exec(passage.text)?.[1] ?? "") : undefined);
    const kind = marked ?? (section && isPartOf(section, entry) ? section.kind : undefined);
    entry.kind = box ?? (kind && !saysNone(passage.text) ? kind : undefined);
  }
}

/** The section that goes on at `entry`. What lies under "Options considered" was not decided. */
function within(section: Section, { passage }: Entry): Section | undefined {
  return section.kind === "DECISION" && DELIBERATION.test(bareHeading(passage.text)) ? undefined : section;
}

/** "No decisions were made", or "Decision: none". "Budget: none" may well be what was decided. */
function saysNone(text: string): boolean {
  const label = OPENING.exec(text)?.[1];
  return NO_OUTCOME.test(text) && (!label || markedKind(text) !== undefined || sectionOf(label) !== undefined);
}

/** What a heading such as "Conclusion/Resolution" or "Notes and action items" stands over. */
function sectionOf(heading: string): Outcome | undefined {
  if (!heading || heading.length > 50) return undefined;
  const parts = bareHeading(heading).split(/ ?[/&,・]+ ?| and | 및 /i);
  if (!parts.every((part) => KNOWN_PART.test(part))) return undefined;
  if (parts.some((part) => DECISIONS.test(part))) return "DECISION";
  return parts.some((part) => TASKS.test(part)) ? "OPEN_TASK" : undefined;
}

function isPartOf({ kind, isOver }: Section, { block, passage: { text }, labelLength }: Entry): boolean {
  if (isOver || isPlaceholder(text) || labelLength === text.length || !/\p{L}/u.test(text)) return false;
  return kind === "DECISION" || isListItem(block) || block.role === "row";
}
