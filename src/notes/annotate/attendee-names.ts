// Reads the names out of the lines of a list of attendees.

import type { Annotation, Block, Link, Span } from "../document.ts";
import { isReference, wordAt } from "../text.ts";
import { labelOf } from "./labels.ts";
import { isFullName, isName, isTitle, mayBeName, nameIn, saysAbsent, splitNames, withoutTitle } from "./names.ts";
import type { Line, Piece, Segment } from "./segments.ts";
import { mayBeSurnameFirst } from "./surname-first.ts";

export interface Attendee extends Annotation {
  /** A name, or the target of a link. */
  name: string;
  /** What else the note calls them: "AL", "annlee". */
  labels: string[];
}

/** An attendee at a place in a note. */
export interface Listed extends Attendee {
  segment: Segment;
  line: Line;
  /** The offset of the name in the block's text. */
  at: number;
  /** False for what is a name only if it stands among names, such as "annlee". */
  isSure: boolean;
  /** The file that the name links to. */
  file?: string;
  organization?: Piece;
  /** On the list, but marked as not having come. */
  isAbsent?: boolean;
}

const LABEL = /\((\p{Lu}[\p{Lu}\d]{1,4})\)|(?:^| )@([\w-]{2,40})/gu;
const INITIALED = /^ ?(?<initial>\p{Lu})[^()]{2,60}\((?<label>\p{Lu}[\p{L}\d]{1,4})\)[. ]{0,2}$/u;
/**
 * The share of a line's parts that must be names for each to count, so that a remark gives no people. In 1,686 public
 * notes, asking for all changes nothing, and asking for half adds one attendee.
 */
const NAMES_IN_RUN = 0.75;
/**
 * The share of an unlabelled list that must look like "Ann Lee (AL)". The rest allows for typing mistakes: in 1,686
 * public notes, asking for all loses 203 attendees of five meetings, and asking for less finds no more.
 */
const INITIALED_IN_LIST = 0.85;
const linksByOffset = new WeakMap<Block, Map<number, Link & Span>>();

export function labelsIn(text: string): string[] {
  return [...text.matchAll(LABEL)].map(([, initials, handle]) => initials ?? handle ?? "");
}

/** The one attendee that `piece` names, if it does. */
export function attendeeIn(piece: Piece, segment: Segment, line: Line): Listed | undefined {
  if (saysAbsent(piece.text)) return undefined;
  const { text, at } = nameIn(piece);
  const link = linkAt(segment.block, at);
  const labels = labelsIn(piece.text);
  const listed = (rule: string, name: string, file?: string, isSure = true): Listed => {
    return {
      rule,
      name,
      labels: rule === "link" || name !== text ? [text, ...labels] : labels,
      segment,
      line,
      at,
      isSure,
      file,
    };
  };
  if (link?.form === "wikilink" && at + text.length <= link.end) return listed("link", link.target);
  const name = withoutTitle(text);
  if (name !== text && isName(name)) return listed("name and title", name, link?.target);
  if (isTitle(text)) return undefined;
  if (isName(text)) return listed("name", text, link?.target);
  return mayBeName(text) ? listed("handle among names", text, undefined, false) : undefined;
}

/** The attendees in "Ann Lee, Bo Park and Cy Diaz", which starts `from` characters into the line. None for a sentence. */
export function attendeesInRun(segment: Segment, line: Line, from = 0): Listed[] {
  const run = { text: line.text.slice(from), at: line.at + from };
  if (run.text.includes(";") && run.text.split(";").every(mayBeSurnameFirst)) return [];
  const pieces = splitAtSlashes(run, 2) ?? splitNames(run);
  const found = pieces.flatMap((piece) => attendeeIn(piece, segment, line) ?? []);
  const others = pieces.filter((piece) => !saysAbsent(piece.text) && !isOnlyTitle(piece)).length - found.length;
  return others < found.length || found.some(({ name }) => isFullName(name) && others === found.length) ? found : [];
}

/** The attendees on a line of a list that has one to a line. What follows a comma there is mostly a company or a role. */
export function attendeesInItem(segment: Segment, line: Line): Listed[] {
  const label = labelOf(line);
  if (label && !label.isAlone) {
    // "Acme: Ann Lee, Bo Park" or "Ann Lee: chair".
    const members = attendeesInRun(segment, line, label.length);
    if (!isFullName(label.name)) return members.filter(({ name }) => members.length > 1 || isFullName(name));
    if (members.length > 1 && members.every(({ name }) => isFullName(name))) return members;
  }
  const names = label ? { text: line.text.slice(0, label.length), at: line.at } : line;
  const pieces = splitAtSlashes(names, 3) ?? splitNames(names);
  const all = pieces.map((piece) => attendeeIn(piece, segment, line));
  const found = all.filter((attendee) => attendee !== undefined);
  // Three or four of one form are people, but "Ann Lee, Acme, Platform Team" is one.
  const areAlike = new Set(found.map(({ name }) => isFullName(name))).size === 1;
  const isRun = pieces.length > 4 || (pieces.length > 2 && areAlike) || !/[,，]/.test(line.text);
  const isDescribed = pieces.length <= 4 && pieces.some(isOnlyTitle);
  if (isRun && !isDescribed && found.length >= NAMES_IN_RUN * all.length) return found;
  const [first] = all;
  // "Thanks, that is all" starts no differently from "Ann, who came late".
  return first && !saysAbsent(line.text) && (all.length === found.length || isDescribed || isFullName(first.name))
    ? [first]
    : [];
}

/** Whether a line, or a paragraph, is nothing but "Ann Lee (AL), Bo Park (BP), Cy Diaz (CD)". */
export function isInitialedRun(lines: readonly Piece[]): boolean {
  const pieces = lines.flatMap(splitNames);
  const matches = pieces.map(({ text }) => INITIALED.exec(text)?.groups).filter((groups) => groups !== undefined);
  const fitting = matches.filter(({ initial = "", label = "" }) => label.startsWith(initial));
  return matches.length >= Math.max(3, INITIALED_IN_LIST * pieces.length) && 2 * fitting.length > matches.length;
}

function isOnlyTitle(piece: Piece): boolean {
  return isTitle(withoutTitle(nameIn(piece).text));
}

/** The parts of "Ann Lee / Bo Park", if there are enough and all are alike, as "Ann Lee / Acme" are not. */
function splitAtSlashes({ text, at }: Piece, fewest: number): Piece[] | undefined {
  if (!text.includes("/") || /[,，、;]/.test(text)) return undefined;
  const pieces = Array.from(text.matchAll(/(?:\([^()]{0,200}\)|[^/])+/g), (part) => ({
    text: part[0],
    at: at + part.index,
  }));
  const names = pieces.map((piece) => withoutTitle(nameIn(piece).text));
  const areAlike =
    names.every(isFullName) || (names.length > 2 && names.every((name) => isName(name) && !isFullName(name)));
  return pieces.length >= fewest && areAlike ? pieces : undefined;
}

/** The link to a note or file whose text starts at `at`. A list may have thousands, so each block's are indexed once. */
export function linkAt(block: Block, at: number): (Link & Span) | undefined {
  if (block.marks.length === 0) return undefined;
  const links =
    linksByOffset.get(block) ??
    new Map(block.marks.filter(isReference).map((link) => [wordAt(block.text, link.start), link]));
  linksByOffset.set(block, links);
  return links.get(at);
}
