import { withAbsences } from "./absences.ts";
import { attendeesInItem, attendeesInRun, type Listed } from "./attendee-names.ts";
import { attendeeInRow, type Columns, columnsOf } from "./attendee-table.ts";
import { isShort, labelOf } from "./labels.ts";
import { isFullName, isName, isPlaceholder, isTitle, nameIn, splitNames } from "./names.ts";
import type { Line, Segment } from "./segments.ts";
import { givenNameFirst, mayBeSurnameFirst } from "./surname-first.ts";

// Markdown sees no item in "*Ann Lee" or "• Ann Lee".
const TYPED_BULLET = /^[*+•-] ?\p{L}/u;
/**
 * The share of a list's lines that must give a name for its handles and lower-case names to count, though they are the
 * majority. In 1,686 public notes, the rule finds 17 attendees of one meeting, and does so at any share.
 */
const NAMES_IN_LIST = 0.9;

/**
 * The lines after a heading or label that announces attendees. It ends where the names do, since many notes go on
 * with no new heading: at a sentence, or where a list follows plain lines or plain lines follow a list.
 */
export class AttendeeSection {
  readonly #opener: Segment;
  /** How deeply its names must be nested in lists. */
  readonly #depth: number;
  readonly #found: Listed[] = [];
  /** Lines that could have named someone. */
  #candidates = 0;
  #shape: string | undefined;
  #columns: Columns | undefined;
  /** A lone line is a run of names, as in "Ann Lee, Bo Park", and not a name and a company. */
  #onlyLine: [Segment, Line] | undefined;
  #isInline = false;

  constructor(opener: Segment) {
    const { level, listDepth, sharedDepth } = opener.block;
    this.#opener = opener;
    // A heading that is indented by mistake falls into the list item above it.
    this.#depth = level > 0 && listDepth === sharedDepth ? 0 : listDepth;
  }

  /**
   * Reads the names that follow the label on its own line. Only the rest of that paragraph can add to them. A run that
   * `goesOn` with an earlier list stands among names, however short it is.
   */
  readRun(line: Line, from: number, goesOn: boolean): void {
    const found = attendeesInRun(this.#opener, line, from);
    this.#add(found.map((one) => (goesOn && !one.name.includes(" ") ? { ...one, isSure: true } : one)));
    this.#isInline = true;
  }

  /** Reads a line. False if the list has ended before it. */
  read(segment: Segment, line: Line): boolean {
    const { block } = segment;
    if (block.level > 0) return false;
    if (segment !== this.#opener && (this.#isInline || block.sharedDepth < this.#depth)) return false;
    const shape = block.role === "row" ? "table" : block.listDepth > this.#depth ? block.list : "lines";
    const isNested = block.listDepth > this.#depth + 1;
    const isStrayItem = shape === "lines" && this.#shape !== "lines" && TYPED_BULLET.test(line.text);
    if (isStrayItem) {
      this.#onlyLine = undefined;
      this.#add(attendeesInItem(segment, line));
      return true;
    }
    if (!isNested && shape !== (this.#shape ?? shape)) return false;

    if (shape === "table") return this.#readRow(segment);
    if (shape === "lines") return this.#readLine(segment, line);
    if (isNested) this.#readNested(segment, line);
    else {
      this.#shape = shape;
      const isRun =
        this.#candidates === 0 &&
        splitNames(line)
          .map((piece) => nameIn(piece).text)
          .every((name) => isFullName(name) && !isTitle(name));
      this.#onlyLine = isRun ? [segment, line] : undefined;
      this.#add(attendeesInItem(segment, line));
    }
    return true;
  }

  get attendees(): Listed[] {
    return withAbsences(this.#credible());
  }

  /** Judges the list as a whole, since a doubtful name counts only among good ones. */
  #credible(): Listed[] {
    const found = this.#onlyLine ? attendeesInRun(...this.#onlyLine) : this.#found;
    const inverted = this.#onlyLine || this.#isInline ? [] : found.filter(({ line }) => mayBeSurnameFirst(line.text));
    if (2 * inverted.length > found.length) return givenNameFirst(found);
    const sure = found.filter(({ isSure }) => isSure);
    const areHandles = found.length >= Math.max(2, this.#candidates) && found.every(({ name }) => !name.includes(" "));
    const areAllNames = found.length >= NAMES_IN_LIST * this.#candidates && 4 * sure.length >= found.length;
    if (areHandles || areAllNames || 2 * sure.length >= Math.max(found.length, this.#candidates)) return found;
    return sure.filter(({ name }) => isFullName(name) || 2 * found.length >= this.#candidates);
  }

  #readLine(segment: Segment, line: Line): boolean {
    // In plain lines, "Ann: …" is someone speaking, and "Agenda:" is the next section.
    const label = labelOf({ text: line.text, isBold: false });
    if (label && !label.isAlone) return false;
    const isRun = this.#isInline || /[,、]$/.test(line.text);
    const found = label ? [] : isRun ? attendeesInRun(segment, line) : attendeesInItem(segment, line);
    if (found.length > 0 && line.text.endsWith(".") && !found.some(({ isSure }) => isSure)) return false;
    if (found.length === 0) {
      if (isPlaceholder(line.text) || this.#isInline) return false;
      // One sentence may introduce the list, and one short line among many may be a name that is not understood.
      if (this.#shape === undefined)
        return this.#opener.block.level > 0 && this.#candidates++ === 0 && !(label && isShort(label));
      const isBrief = line.text.length < 40 && (!/[.!?。]$/.test(line.text) || line.text.split(" ").length <= 2);
      const isUnsureName = isName(line.text.replace(/ ?\?{1,3}$/, ""));
      return !label && (isUnsureName || (isBrief && this.#found.at(-1)?.segment === segment));
    }
    if (this.#shape === undefined) this.#candidates = this.#found.length;
    this.#onlyLine = this.#found.length === 0 ? [segment, line] : undefined;
    this.#shape = "lines";
    this.#add(found);
    return true;
  }

  /** Names nested in an item show that the item is a company or a team. */
  #readNested(segment: Segment, line: Line): void {
    const found = attendeesInItem(segment, line).filter(({ name }) => isFullName(name));
    if (found.length === 0) return;
    this.#onlyLine = undefined;
    if (this.#found.at(-1)?.segment.block === segment.parent) this.#found.pop();
    this.#add(found);
  }

  #readRow(row: Segment): boolean {
    this.#shape = "table";
    if (row.block.row?.isHeader) this.#columns = this.#found.length === 0 ? columnsOf(row) : undefined;
    else if (this.#columns) {
      const attendee = attendeeInRow(row, this.#columns);
      if (attendee) this.#add([attendee]);
    }
    return this.#columns !== undefined;
  }

  #add(found: Listed[]): void {
    this.#candidates += Math.max(1, found.length);
    for (const attendee of found) this.#found.push(attendee);
  }
}
