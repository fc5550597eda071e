// Finds the lists of who came in a note's text.
import { isInitialedRun, type Listed } from "./attendee-names.ts";
import { AttendeeSection } from "./attendee-section.ts";
import { bareHeading, labelOf } from "./labels.ts";
import { type Line, linesOf, splitBefore } from "./lines.ts";
import type { Entry } from "./outline.ts";
import type { Reference } from "./passage.ts";
import { wordsFor } from "./words.ts";

const GROUP = wordsFor("attendeeGroup");
const GROUPS = `${GROUP}(?:(?: and | ?[/&] ?| )${GROUP}){0,2}`;
const ATTENDEES = new RegExp(`^(?:${GROUPS} ?)?${wordsFor("attendees")}(?: list| ${GROUP}| ?명단|一覧)?$`, "i");
const SOME_ATTENDEES = new RegExp(`^${GROUPS}$`, "i");
const ABSENT = new RegExp(`^(?:${GROUPS} )?${wordsFor("absent")}(?: from| for absence| received| ${GROUP})?$`, "i");
const INITIALS = /^[A-Z]{2,3}$/;
const MAY_LIST_ANYONE = new RegExp(`${wordsFor("attendees")}|\\([A-Z]{2,5}\\)`, "i");

/** Everyone whom the text lists as having come, in order. `written` is its Markdown. */
export function findAttendees(entries: Entry[], written: string): Listed[] {
  if (!MAY_LIST_ANYONE.test(written)) return [];
  const sections: AttendeeSection[] = [];
  let open: AttendeeSection | undefined;
  /** The heading or label of the latest list of those who did not come. */
  let absence: Entry | undefined;

  for (const [index, entry] of entries.entries()) {
    const lines = linesOf(entry);
    const isOfAbsent = absence !== undefined && (entry.parent === absence || entries[index - 1] === absence);
    if (!open && !isOfAbsent && isUnlabelledList(entry, lines)) {
      open = new AttendeeSection(entry);
      sections.push(open);
    }
    for (const line of lines) {
      const label = entry.block.role === "row" ? undefined : labelOf(line);
      const name = bareHeading(label?.name ?? line.text);
      if (ABSENT.test(name)) [open, absence] = [undefined, entry];
      else if (entry.block.role !== "row" && (ATTENDEES.test(name) || (open && SOME_ATTENDEES.test(name)))) {
        open = new AttendeeSection(entry);
        sections.push(open);
        if (label && !label.isAlone) open.readRun(line, label.length);
      } else if (open && !open.read(entry, line)) open = undefined;
    }
  }
  // Initials stand for someone else in another note, so they make no page.
  return sections
    .flatMap((section) => section.attendees)
    .filter(({ name, labels }) => !INITIALS.test(name) || labels.includes(name));
}

/** Makes each list of attendees a property that refers to its people, cut from any other lines of its paragraph. */
export function markAttendees(entries: Entry[], attendees: Listed[]): Entry[] {
  if (attendees.length === 0) return entries;
  const linesByEntry = new Map<Entry, Set<number>>();
  for (const attendee of attendees) {
    const { entry, line } = attendee;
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
