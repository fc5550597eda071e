// A label opens a line and says what, or whose, the rest of it is: "Date: …", "[00:12] Ann Lee: …", "**Ann**".
import type { Line } from "./segments.ts";

export interface Label {
  name: string;
  /** Of all that comes before the rest of the line: the name, its colon, and any timestamp or aside. */
  length: number;
  /** Whether nothing follows it on its line. */
  isAlone: boolean;
}

const TIMESTAMP = String.raw`[[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm])?[\])]?`;
const NAME = String.raw`(?:${TIMESTAMP}(?: -)? )?@?(?<name>[\p{L}\p{N}][\p{L}\p{M}\p{N} .,&/'’_・-]{0,48}?)(?: ?[(（][^()（）]{1,40}[)）]| \| [^:|]{1,30})?(?: ${TIMESTAMP})?`;
// The colon of "https://" or "10:30" makes no label. Korean and Japanese need no space after one.
const WITH_COLON = new RegExp(String.raw`^${NAME} ?(?:：|:(?= |$|[^\0-\u2fff]))(?: ${TIMESTAMP}$)?`, "u");
const WITHOUT_COLON = new RegExp(`^${NAME}$`, "u");
const WITH_DASH = /^@?(?<name>\p{L}[\p{L}\p{M}\p{N} .'’_-]{0,48}?) [-–—](?= \S)/u;
const LONGEST = 120;

export function labelOf({ text, isBold }: Pick<Line, "text" | "isBold">): Label | undefined {
  const start = text.slice(0, LONGEST);
  const hasColon = start.includes(":") || start.includes("：");
  const match =
    (hasColon ? WITH_COLON.exec(start) : null) ?? (isBold && text.length < LONGEST ? WITHOUT_COLON.exec(text) : null);
  const name = match?.groups?.name;
  return name ? { name, length: match[0].length, isAlone: match[0].length === text.length } : undefined;
}

/** "<ann> …", as IRC has it. */
export function nicknameOf({ text }: Pick<Line, "text">): Label | undefined {
  const [label, name] = /^<([^\s<>]{1,40})>(?= \S)/.exec(text) ?? [];
  return label && name ? { name, length: label.length, isAlone: false } : undefined;
}

/** "Ann - …". A dash follows a topic as often as a name, so capitals such as "CI" are not taken for initials. */
export function dashedLabelOf({ text }: Pick<Line, "text">): Label | undefined {
  const start = text.slice(0, LONGEST);
  const match = / [-–—] /.test(start) ? WITH_DASH.exec(start) : null;
  const name = match?.groups?.name;
  return name && !/^\p{Lu}+$/u.test(name) ? { name, length: match[0].length, isAlone: false } : undefined;
}

/** "Note:" is a label, and "So here is the thing:" is not. */
export function isShort({ name }: Label): boolean {
  return name.split(" ").length <= 2;
}

/** A heading or label without its number, emoji, count or colon: "Attendees" from "2. 👥 Attendees (12):". */
export function bareHeading(text: string): string {
  if (text.length > LONGEST) return "";
  const bare = text.replace(/^\P{L}+/u, "");
  return /[a-z]/i.test(bare.slice(-1)) ? bare : bare.replace(/ ?[(（][^()（）]*[)）]\P{L}*$|\P{L}+$/u, "");
}
