// Which passages are decisions and tasks.
import { bareHeading } from "./labels.ts";
import { isPlaceholder } from "./names.ts";
import { type Entry, isListItem, type PassageKind } from "./outline.ts";
import { oneOf, wordsFor } from "./words.ts";

type Outcome = Extract<PassageKind, "DECISION" | "OPEN_TASK" | "DONE_TASK">;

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
const DECISIONS = oneOf("decisionHeading");
const TASKS = oneOf("taskHeading");
const KNOWN_PART = oneOf("decisionHeading", "taskHeading", "summaryHeading");

/** What a passage's own first words make it. */
export function markedKind(text: string): Outcome | undefined {
  const keyword = KEYWORD.exec(text);
  if (keyword) return keyword[1] ? "DONE_TASK" : "OPEN_TASK";
  const label = LABEL.exec(text);
  return label ? (label[1] ? "DECISION" : "OPEN_TASK") : undefined;
}

/** Gives a kind to each entry that is a decision or a task. */
export function markOutcomes(entries: Entry[], isEvent: boolean): void {
  /** What each heading or list item makes of the entries in it. */
  const sections = new Map<Entry | undefined, Outcome | undefined>();
  /** What a line such as "**Action items**" makes of the list that follows it. */
  let announced: Outcome | undefined;

  for (const entry of entries) {
    const { block, passage, parent } = entry;
    if (block.depth === 0 && (block.role !== "row" || !announced)) announced = undefined;
    // Notes often put their whole text under a top heading that was meant for a few lines.
    const isUnderTopHeading = block.level > 0 && parent?.block.level === 1;
    const section = announced ?? (isUnderTopHeading ? undefined : sections.get(parent));
    const own = isEvent && block.role !== "row" && !entry.speaker?.isPerson ? sectionOf(passage.text) : undefined;
    if (own ?? section) sections.set(entry, own ?? section);
    if (own && block.level === 0 && block.depth === 0) announced = own;
    if (block.level > 0 || block.isHeader || entry.kind || own) continue;

    const box = block.depth > 0 ? BOXES[BOX.exec(entry.source)?.[1] ?? ""] : undefined;
    entry.kind = box ?? markedKind(passage.text) ?? (section && isPartOf(section, entry) ? section : undefined);
  }
}

/** What a heading such as "Conclusion/Resolution" or "Notes and action items" stands over. */
function sectionOf(heading: string): Outcome | undefined {
  if (heading.length > 50) return undefined;
  const parts = bareHeading(heading).split(/ ?[/&,・]+ ?| and | 및 /i);
  if (!parts.every((part) => KNOWN_PART.test(part))) return undefined;
  if (parts.some((part) => DECISIONS.test(part))) return "DECISION";
  return parts.some((part) => TASKS.test(part)) ? "OPEN_TASK" : undefined;
}

function isPartOf(section: Outcome, { block, passage: { text }, labelLength }: Entry): boolean {
  if (isPlaceholder(text) || labelLength === text.length || !/\p{L}/u.test(text)) return false;
  return section === "DECISION" || isListItem(block) || block.role === "row";
}
