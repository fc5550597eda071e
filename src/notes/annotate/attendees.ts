// Finds the lists of who came in a note's text.

import { type Line, linesOf, splitBefore } from "../formats/lines.ts";
import { type Entry, isListItem } from "../formats/outline.ts";
import type { Reference } from "../formats/passage.ts";
import { beforeAbsences } from "./absences.ts";
import { isInitialedRun, type Listed } from "./attendee-names.ts";
import { AttendeeSection } from "./attendee-section.ts";
import { bareHeading, type Label, labelOf } from "./labels.ts";
import { isFullName, splitNames } from "./names.ts";
import { oneOf, wordsFor } from "./words.ts";

const GROUP = wordsFor("attendeeGroup");
const GROUPS = `${GROUP}(?:(?: and | ?[/&] ?| )${GROUP}){0,2}`;
const ATTENDEES = new RegExp(`^(?:${GROUPS} ?)?${wordsFor("attendees")}(?: list| ${GROUP}| ?명단|一覧)?$`, "i");
const SOME_ATTENDEES = new RegExp(`^${GROUPS}$`, "i");
const ABSENT = new RegExp(`^(?:${GROUPS} )?${wordsFor("absent")}(?: from| for absence| received| ${GROUP})?$`, "i");
const OTHER_TIME = oneOf("otherTime");
const OTHER_SECTION = oneOf("nobody", "field", "date", "decisionHeading", "taskHeading");
const TWO_CELLS = /^([^|]{2,40}?) ?\|(?=[^|]+$)/;
const INITIALS = /^[A-Z]{2,3}$/;
const MAY_LIST_ANYONE = new RegExp(`${wordsFor("attendees")}|\\([A-Z]{2,5}\\)`, "i");

/** Everyone on the text's lists of attendees, in order. `written` is its Markdown. */
export function findAttendees(entries: Entry[], written: string): Listed[] {
  if (!MAY_LIST_ANYONE.test(written)) return [];
  const sections: AttendeeSection[] = [];
  let open: AttendeeSection | undefined;
  /** The heading or label of the latest list of those who did not come. */
  let absence: Entry | undefined;
  /** The heading of a list that is divided by subheadings, such as one for each company. */
  let divided: Entry | undefined;
  const groups = new Set<AttendeeSection>();
  let tellsOfTimes: boolean | undefined;

  function announces(name: string): boolean {
    if (name.toLowerCase() !== "present") return ATTENDEES.test(name);
    tellsOfTimes ??= entries.some(({ block, passage }) => block.level > 0 && OTHER_TIME.test(passage.text));
    return !tellsOfTimes;
  }

  for (const [index, entry] of entries.entries()) {
    const lines = linesOf(entry);
    const isOfAbsent = absence !== undefined && (entry.parent === absence || entries[index - 1] === absence);
    if (!open && !isOfAbsent && isUnlabelledList(entry, lines)) {
      open = new AttendeeSection(entry);
      sections.push(open);
    }
    for (const line of lines) {
      const isRow = entry.block.role === "row";
      const label = isRow ? labelOfRow(entry, line) : labelOf(line);
      const name = bareHeading(label?.name ?? line.text);
      if (ABSENT.test(name)) [open, absence] = [undefined, entry];
      else if ((label || !isRow) && (announces(name) || (open && SOME_ATTENDEES.test(name)))) {
        open = new AttendeeSection(entry);
        sections.push(open);
        if (label && !label.isAlone) {
          const run = beforeAbsences(line);
          open.readRun(run, label.length);
          if (run !== line) open = undefined;
        } else if (entry.block.level > 0 && (entries[index + 1]?.block.level ?? 0) > entry.block.level) divided = entry;
      } else if (divided && entry.parent === divided && entry.block.level > 0) {
        if (OTHER_SECTION.test(name)) [open, divided] = [undefined, undefined];
        else {
          open = new AttendeeSection(entry);
          sections.push(open);
          groups.add(open);
        }
      } else if (open) {
        const names = isRow ? line : beforeAbsences(line);
        if (!open.read(entry, names) || (names !== line && !isListItem(entry.block))) open = undefined;
      }
    }
  }
  // Initials stand for someone else in another note, so they make no page.
  return sections
    .flatMap((section) => section.attendees.filter(({ name }) => !groups.has(section) || isFullName(name)))
    .filter(({ name, labels }) => !INITIALS.test(name) || labels.includes(name));
}

/** Makes each list of attendees a property that refers to its people, cut from any other lines of its paragraph. */
export function markAttendees(entries: Entry[], attendees: Listed[]): Entry[] {
  if (attendees.length === 0) return entries;
  const linesByEntry = new Map<Entry, Set<number>>();
  for (const attendee of attendees) {
    const { entry, line } = attendee;
    // An empty box beside a name is no task.
    if (attendee.isAbsent && isListItem(entry.block)) entry.kind = "PROPERTY";
    if (attendee.isAbsent) continue;
    linesByEntry.set(entry, (linesByEntry.get(entry) ?? new Set<number>()).add(line.index));
    entry.passage.references.push(...referencesTo(attendee));
  }
  return entries.flatMap((entry) => {
    const listing = linesByEntry.get(entry);
    if (!listing) return entry;
    const lines = linesOf(entry);
    const isListing = (line: Line | undefined): boolean =>
      line !== undefined && (listing.has(line.index) || ATTENDEES.test(bareHeading(line.text)));
    const parts = splitBefore(
      entry,
      lines.filter((line, index) => isListing(line) !== isListing(lines[index - 1])),
    );
    for (const part of parts) {
      if (part.passage.references.some(({ form }) => form === "participant")) part.kind = "PROPERTY";
    }
    return parts;
  });
}

/** The first cell of "Attendees | Ann Lee, Bo Park". A header with one thing beside it names two columns instead. */
function labelOfRow({ block }: Entry, line: Line): Label | undefined {
  const [cell, name] = TWO_CELLS.exec(line.text) ?? [];
  if (!cell || !name || !ATTENDEES.test(bareHeading(name))) return undefined;
  return block.isHeader && splitNames(line).length < 2 ? undefined : { name, length: cell.length, isAlone: false };
}

function isUnlabelledList({ block, passage }: Entry, lines: Line[]): boolean {
  return block.role === "paragraph" && block.depth === 0 && passage.text.includes(")") && isInitialedRun(lines);
}

function referencesTo({ name, at, file, organization }: Listed): Reference[] {
  const person: Reference = { target: name, form: "participant", at, definedAs: file, isFromText: true };
  if (!organization) return [person];
  return [
    person,
    { target: organization.text, form: "organization", at: organization.at, definedAs: undefined, employee: name },
  ];
}
