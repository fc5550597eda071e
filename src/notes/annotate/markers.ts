// The words with which a passage says of itself that it is a decision or a task.
import { bareHeading } from "./labels.ts";
import { oneOf, wordsFor } from "./words.ts";

export type OutcomeKind = "DECISION" | "OPEN_TASK" | "DONE_TASK";

export interface Marker {
  kind: OutcomeKind;
  /** How many characters it takes at the start of the text. */
  length: number;
  /** What it says in brackets, as in "AI(ann):". */
  aside?: string;
}

const KEYWORD = /^(?:TODO|DOING|NOW|LATER|(DONE)):? (?=\S)/;
const NUMBER = String.raw`(?: #?\d[\d.]{0,8}[a-z]?)`;
const ASIDE = "(?: ?[(（](?<aside>[^()（）]{1,60})[)）])";
const KIND = `(?:(?<decision>${wordsFor("decisionLabel")})|${wordsFor("taskLabel")})`;
// Minutes often number them, and put them in tables: "Decision 12.1: …", "Action 3 | …".
const LABEL = new RegExp(
  String.raw`^${KIND}(?:${NUMBER}?${ASIDE}? ?[:：]|${NUMBER} \||${NUMBER}? ?[-–—] ) ?(?=\S)`,
  "i",
);
const PLAIN = new RegExp(String.raw`^${KIND}(?:${NUMBER}? ?[:：]|${NUMBER} \|) ?\S`, "i");
const IN_BRACKETS = new RegExp(String.raw`^\[(?:${KIND}|AI)(?:[:：]? ?(?<aside>[^[\]]{1,60}))?\]:? ?(?=\S)`, "i");
/** In capitals, a label needs no colon. */
const CAPITALS = new RegExp(
  String.raw`^(?:(?<decision>DECISION|RESOLVED)|ACTION(?: ITEM)?)${NUMBER}? (?!ITEMS\b)(?=\p{L}|@)`,
  "u",
);
/** "AI: it is everywhere" is about something else. */
const SHORT_LABEL = new RegExp(String.raw`^AI(?:${ASIDE}:?|:(?! (?:[Ii]t|[Tt]h(?:is|at|ere|e)|I|is|are)\b)) (?=\S)`);
const OPENING = /^([^:：]{2,32})[:：] ?(?=\S)/;
const DECISIONS = oneOf("decisionHeading", "agreement");
const TASKS = oneOf("taskHeading");
const KNOWN_PART = oneOf("decisionHeading", "agreement", "taskHeading", "summaryHeading");

/** In an event there are more: "AI:" counts, and so does a heading's word, as in "Conclusion: …". */
export function markerOf(text: string, isEvent = false): Marker | undefined {
  const keyword = KEYWORD.exec(text);
  if (keyword) return { kind: keyword[1] ? "DONE_TASK" : "OPEN_TASK", length: keyword[0].length };
  const label =
    LABEL.exec(text) ?? IN_BRACKETS.exec(text) ?? CAPITALS.exec(text) ?? (isEvent && SHORT_LABEL.exec(text));
  if (label)
    return {
      kind: label.groups?.decision ? "DECISION" : "OPEN_TASK",
      length: label[0].length,
      aside: label.groups?.aside,
    };
  const [opening = "", word] = (isEvent && OPENING.exec(text)) || [];
  const kind = kindUnder(word);
  return kind && { kind, length: opening.length };
}

/** Whether the text opens with one of the commonest markers, such as "TODO" or "Decision:". */
export function hasPlainMarker(text: string): boolean {
  return PLAIN.test(text) || /^(?:TODO|DOING|DONE):? \S/.test(text);
}

/** What a heading such as "Conclusion/Resolution" or "Notes and action items" stands over. */
export function kindUnder(heading: string | undefined): OutcomeKind | undefined {
  if (!heading || heading.length > 50) return undefined;
  const parts = bareHeading(heading).split(/ ?[/&,・]+ ?| and | 및 /i);
  if (!parts.every((part) => KNOWN_PART.test(part))) return undefined;
  if (parts.some((part) => DECISIONS.test(part))) return "DECISION";
  return parts.some((part) => TASKS.test(part)) ? "OPEN_TASK" : undefined;
}

/** How a task that is listed again says that it has been done. The rest of its text is as before. */
export const SAYS_DONE: RegExp =
  /(?:\bstatus: (?:complete|done)|[(（[](?:done|completed?|완료|完了)[)）\]]|[-–—→] ?(?:done|completed)\.?$|✅).*$/iu;
