// Finds the lists of who came in a note's text.

import { append } from "../../primitives/lists.ts";
import type { Block } from "../document.ts";
import { beforeAbsences } from "./absences.ts";
import { isInitialedRun, type Listed } from "./attendee-names.ts";
import { AttendeeSection } from "./attendee-section.ts";
import { undecorated } from "./decorations.ts";
import { bareHeading, type Label, labelOf } from "./labels.ts";
import { isFullName, splitNames } from "./names.ts";
import { groupLines, type Line, type LineSpan, linesOf, type Segment } from "./segments.ts";
import { oneOf, wordsFor } from "./words.ts";

const GROUP = wordsFor("attendeeGroup");
const GROUPS = `${GROUP}(?:(?: and | ?[/&] ?| )${GROUP}){0,2}`;
const ATTENDEES = new RegExp(`^(?:${GROUPS} ?)?${wordsFor("attendees")}(?: list| ${GROUP}| ?명단|一覧)?$`, "i");
// "Maintainer Attendees", "TSC members present": a body names its own groups.
const NAMED_GROUP =
  /^((?:[\p{L}\d&/'’-]+ ){1,4})(?:attendees|participants|(?<=(?:member|[eo]r|ee|ial)s )(?:present|in attendance))$/iu;
/** Before such a word, these tell of people who may not have come, or make it part of a sentence. */
const NO_GROUP =
  /\b(?:\w{3,}ed|missing|upcoming|multiple|many|several|potential|possible|prospective|likely|optional|future|next|previous|prior|past|last|absent|non?|not|target|study|survey|research|interview|for|to|of|from|with|by|the|e-?mail|ask|thank|notify|remind|invite|contact|tell|errors)\b/i;
const SOME_ATTENDEES = new RegExp(`^${GROUPS}$`, "i");
const ABSENT = new RegExp(`^(?:${GROUPS} )?${wordsFor("absent")}(?: from| for absence| received| ${GROUP})?$`, "i");
const OTHER_TIME = oneOf("otherTime");
const OTHER_SECTION = oneOf("nobody", "field", "date", "decisionHeading", "taskHeading");
const TWO_CELLS = /^([^|]{2,40}?) ?\|(?=[^|]+$)/;
const INITIALS = /^[A-Z]{2,3}$/;
const HAS_INITIALS = /\(\p{Lu}[\p{L}\d]{1,4}\)/u;
const MAY_LIST_ANYONE = new RegExp(`${wordsFor("attendees")}|\\([A-Z]{2,5}\\)`, "i");

/** Everyone on the text's lists of attendees, in order. With `wholeNotes`, it looks harder. */
export function findAttendees(segments: readonly Segment[], wholeNotes: boolean): Listed[] {
  if (!segments.some(({ text }) => MAY_LIST_ANYONE.test(text))) return [];
  const sections: AttendeeSection[] = [];
  let open: AttendeeSection | undefined;
  /** The heading or label of the latest list of those who did not come. */
  let absence: Segment | undefined;
  /** The heading of a list that is divided by subheadings, such as one for each company. */
  let divided: Block | undefined;
  const groups = new Set<AttendeeSection>();
  let hasPastOrFuture: boolean | undefined;
  const plain = (line: Line): Line => (wholeNotes ? undecorated(line) : line);

  /** "Present" announces nobody in a note that also has a heading "Past" or "Future". */
  function announces(name: string): boolean {
    if (name.toLowerCase() !== "present") return ATTENDEES.test(name);
    hasPastOrFuture ??= segments.some(({ block, text }) => block.level > 0 && OTHER_TIME.test(text));
    return !hasPastOrFuture;
  }

  for (const [index, segment] of segments.entries()) {
    const { block, parent } = segment;
    const lines = linesOf(segment);
    const isOfAbsent = absence !== undefined && (parent === absence.block || segments[index - 1] === absence);
    if (!open && !isOfAbsent && isUnlabelledList(segment, lines)) {
      open = new AttendeeSection(segment);
      sections.push(open);
    }
    for (const line of lines) {
      const isRow = block.role === "row";
      const label = isRow ? labelOfRow(segment, line) : labelOf(line);
      const name = bareHeading(label?.name ?? line.text);
      const namesGroup = wholeNotes && (label !== undefined || block.level > 0) && isNamedGroup(name);
      if (ABSENT.test(name)) [open, absence] = [undefined, segment];
      else if ((label || !isRow) && (announces(name) || namesGroup || (open && SOME_ATTENDEES.test(name)))) {
        open = new AttendeeSection(segment);
        sections.push(open);
        if (label && !label.isAlone) {
          const run = beforeAbsences(line);
          open.readRun(plain(run), label.length, wholeNotes && !announces(name));
          if (run !== line) open = undefined;
        } else if (block.level > 0 && (segments[index + 1]?.block.level ?? 0) > block.level) divided = block;
      } else if (divided && parent === divided && block.level > 0) {
        if (OTHER_SECTION.test(name)) [open, divided] = [undefined, undefined];
        else {
          open = new AttendeeSection(segment);
          sections.push(open);
          groups.add(open);
        }
      } else if (open) {
        const names = isRow ? line : beforeAbsences(line);
        if (!open.read(segment, plain(names)) || (names !== line && block.role !== "item")) open = undefined;
      }
    }
  }
  // Initials stand for someone else in another note, so they make no page.
  return sections
    .flatMap((section) => section.attendees.filter(({ name }) => !groups.has(section) || isFullName(name)))
    .filter(({ name, labels }) => !INITIALS.test(name) || labels.includes(name));
}

/** The lines that list attendees, as properties apart from any other lines of their paragraph. */
export function listSpans(attendees: readonly Listed[]): LineSpan[] {
  const bySegment = new Map<Segment, Listed[]>();
  for (const attendee of attendees) append(bySegment, attendee.segment, attendee);
  return [...bySegment].flatMap(([segment, listed]) => {
    const naming = new Set(listed.filter(({ isAbsent }) => !isAbsent).map(({ line }) => line.index));
    const isListing = (line: Line | undefined): boolean =>
      line !== undefined && naming.size > 0 && (naming.has(line.index) || ATTENDEES.test(bareHeading(line.text)));
    // An empty box beside a name is no task.
    const isOfAbsent = segment.block.role === "item" && listed.some(({ isAbsent }) => isAbsent);
    return groupLines(linesOf(segment), (line, previous) => isListing(line) !== isListing(previous)).map((lines) => {
      return {
        rule: "list of attendees",
        segment,
        lines,
        isProperty: isOfAbsent || lines.some(({ index }) => naming.has(index)),
      };
    });
  });
}

function isNamedGroup(name: string): boolean {
  const group = NAMED_GROUP.exec(name)?.[1];
  return group !== undefined && !NO_GROUP.test(group);
}

/** The first cell of "Attendees | Ann Lee, Bo Park". A header with one thing beside it names two columns instead. */
function labelOfRow({ block }: Segment, line: Line): Label | undefined {
  const [cell, name] = TWO_CELLS.exec(line.text) ?? [];
  if (!cell || !name || !ATTENDEES.test(bareHeading(name))) return undefined;
  return block.row?.isHeader && splitNames(line).length < 2 ? undefined : { name, length: cell.length, isAlone: false };
}

function isUnlabelledList({ block, text }: Segment, lines: readonly Line[]): boolean {
  return block.role === "paragraph" && block.listDepth === 0 && HAS_INITIALS.test(text) && isInitialedRun(lines);
}
