// A PDF does not say what is a table. Its rows are lines with wide gaps in the same places.
import type { OpenBlock } from "../outline.ts";
import { markerOf } from "../typed-lists.ts";
import { type Line, textOf } from "./lines.ts";

/** In lines. A file that goes back further up starts a new column of the page, not a cell. */
const TALLEST_CELL = 5;

/** One line for each row whose cells have several. A file draws each cell to its end, and then goes back up for the next. */
export function withWholeRows(lines: Line[]): Line[] {
  const rows: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const [before, row] = [lines[index - 1], rows.at(-1)];
    const drop = before?.page === line.page ? (line.baseline - before.baseline) / line.size : Infinity;
    const [first, ...rest] =
      drop < 0 ? rows.splice(rows.length - linesLeftOf(line, rows.slice(-TALLEST_CELL - 1))) : [];
    if (first) {
      const whole = rest.reduce(continued, first);
      rows.push({ ...whole, cells: [...whole.cells, ...line.cells], right: line.right });
    } else if (row && row.cells.length > 2 && drop < 1.5 && line.left > (row.cells.at(-2)?.left ?? 0) + line.size)
      rows[rows.length - 1] = continued(row, line);
    else rows.push(line);
  }
  return rows;
}

/** How many of the last lines are the start of the row that `line` goes on with. */
function linesLeftOf(line: Line, last: Line[]): number {
  const above = last.findLastIndex(({ baseline, page }) => page !== line.page || baseline < line.baseline - line.size);
  const beside = last.slice(above + 1);
  return beside.length <= TALLEST_CELL && beside.every(({ right }) => right < line.left) ? beside.length : 0;
}

/** The row with `line` as more of its last cell. */
function continued(row: Line, { cells: [more, ...further] }: Line): Line {
  const last = row.cells.at(-1);
  if (!last || !more) return row;
  const text = last.text + (last.text.endsWith("-") ? "" : " ") + more.text;
  return { ...row, cells: [...row.cells.slice(0, -1), { ...last, text }, ...further] };
}

/** Whether two lines have their cells in the same columns. A tab after a bullet or a label makes no table. */
export function areRows(a: Line | undefined, b: Line | undefined): boolean {
  if (!a || !b || a.cells.length < 2 || b.cells.length < 2) return false;
  if ([a, b].some((line) => markerOf(textOf(line)) || /[:：]$/.test(line.cells[0]?.text ?? ""))) return false;
  // An empty cell leaves no trace, and a header may be centred over its column.
  if (a.cells.length !== b.cells.length) return Math.abs(a.left - b.left) < a.size;
  return a.cells.every(({ left }, index) => left < (b.cells[index + 1]?.left ?? Infinity));
}

export function rowOf({ cells }: Line, isHeader: boolean): Partial<OpenBlock> {
  let at = -2;
  const bars = cells.slice(0, -1).map(({ text }) => {
    at += text.length + 3;
    return at;
  });
  return { role: "row", text: cells.map(({ text }) => text).join(" | "), row: { isHeader, bars } };
}
