// The forms of a label that holds a name and a time. Whether such a line opens a turn is for `dialogue.ts` to say.
import type { Text } from "../document.ts";
import { type ChatLabel, chatLabelOf, looseChatLabelOf } from "./chat-labels.ts";
import { displayedName } from "./display-names.ts";

export interface TimedLabel {
  /** The indexes of its first and last lines. */
  first: number;
  last: number;
  /** How much of its last line it takes. */
  length: number;
  /** Whether nothing follows it on that line. */
  isAlone: boolean;
  name: string;
  /** Hours, minutes and seconds, or the two of them that it gives. */
  clock: number[];
  /** "time, name" is the form with nothing to set the name off, which a timetable has too. */
  form: "name, time" | "time, name" | "time, marked name" | "name above" | "name below" | "chat";
  audience?: ChatLabel["audience"];
}

const CLOCK = String.raw`(?:\d{1,2}:\d\d?:\d\d?|\d{1,3}:\d\d)(?:[.,]\d{1,3})?`;
const DAY = String.raw`\d{4}-\d\d-\d\d[T ]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?, \d{4},? `;
const HALF_BEFORE = "(?:(?:오전|오후|午前|午後) ?)?";
const HALF_AFTER = String.raw`(?: ?[ap]\.?m\b\.?)?`;
const ZONE = String.raw`(?:Z|[+-]\d\d:00)?`;
const END_TIME = `(?: ?(?:-->|[-–~,]) ?${CLOCK}${HALF_AFTER})?`;
const TIME = `(?:${DAY})?${HALF_BEFORE}(${CLOCK})${HALF_AFTER}${ZONE}${END_TIME}`;
const [OPEN, CLOSE] = ["[[(（{<【@]", String.raw`[\])）}>】]`];
// No space need follow a bracket or a long dash, or come before Korean or Japanese.
const STAMP_END = String.raw`(?: ?[:：|·•—]| [-–])?(?:(?= |$|[^\0-\u2fff])|(?<=${CLOSE}:?|—)(?=[\p{L}[<]))`;
/** A time with all that sets it off. Its group is the clock. */
const STAMP = new RegExp(String.raw`(?<![\d:])${OPEN}?${TIME}${CLOSE}?${STAMP_END}`, "iu");
const AFTER_NAME = / ?[-–—|:：,·•@]? ?$/;
const BRACKETED = /^[[<【]([^[\]<>【】]{1,100})[\]>】][:：]?/;
const BEFORE_COLON = /^([^:：]{1,100}?) ?(?:：|:(?= |$|[^\0-\u2fff]))/;
const BEFORE_DASH = /^(.{1,60}?) [-–—|](?= )/;
/** An initial's full stop is none. */
const SENTENCE_END = /(?:(?<!(?:^|[ .])\p{Lu}|[JS]r)\.|[!?。])$/u;
/** With its company and pronouns. */
const LONGEST_NAME = 100;
/** A time further into a line than this is part of what is said. */
const REACH = 140;

export function mayHoldTime(text: string): boolean {
  return /\d:\d/.test(text);
}

/** Each way to read the line at `index` as the time of a label. */
export function labelsAt(lines: readonly Text[], index: number): TimedLabel[] {
  const { text = "", marks = [] } = lines[index] ?? {};
  const stamp = mayHoldTime(text) ? STAMP.exec(text.slice(0, REACH)) : null;
  if (!stamp) return [];
  const clock = (stamp[1] ?? "").split(":").map((part) => Number.parseInt(part, 10));
  const labels: TimedLabel[] = [];
  function add(
    form: TimedLabel["form"],
    written: string | undefined,
    length: number,
    first = index,
    last = index,
  ): void {
    if (written === undefined || written.length > LONGEST_NAME) return;
    const bare = written.replace(AFTER_NAME, "");
    const name = displayedName(BRACKETED.exec(bare)?.[0] === bare ? bare.slice(1, -1) : bare);
    labels.push({ first, last, length, isAlone: length >= (lines[last]?.text.length ?? 0), name, clock, form });
  }

  const end = stamp.index + stamp[0].length;
  if (stamp.index > 0) {
    const before = text.slice(0, stamp.index);
    const chat = looseChatLabelOf(before);
    if (chat) add("chat", chat.name, end);
    else add("name, time", before, end);
    return labels.map((label) => ({ ...label, audience: chat?.audience }));
  }
  const start = text[end] === " " ? end + 1 : end;
  const rest = text.slice(start);
  const chat = chatLabelOf(rest, clock.length === 3);
  if (chat) {
    add("chat", chat.name, start + chat.length);
    return labels.map((label) => ({ ...label, audience: chat.audience }));
  }
  const marked = BRACKETED.exec(rest) ?? BEFORE_COLON.exec(rest) ?? BEFORE_DASH.exec(rest);
  const bold = marks.find((mark) => mark.kind === "bold" && mark.start <= start && mark.end > start);
  if (marked) add("time, marked name", marked[1], start + marked[0].length);
  else if (bold) add("time, marked name", text.slice(start, bold.end), bold.end);
  else if (rest && !SENTENCE_END.test(rest)) add("time, name", rest, text.length);

  const [above, below] = [lines[index - 1]?.text, lines[index + 1]?.text];
  if (above && !SENTENCE_END.test(above)) add("name above", above, end, index - 1);
  if (below && !rest && !SENTENCE_END.test(below)) add("name below", below, below.length, index, index + 1);
  return labels;
}
