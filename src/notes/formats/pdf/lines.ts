// A PDF has only runs of letters at places on a page. This makes lines of them. Lengths are in points, from the top left.
import { append } from "../../../primitives/lists.ts";

interface Cell {
  text: string;
  left: number;
  /** Whether the gap before it is so small that it may be only a wide space. */
  isClose?: boolean;
}

export interface Line {
  /** The parts of its text that wide gaps set apart. */
  cells: Cell[];
  left: number;
  right: number;
  baseline: number;
  /** Of the font of its longest run. */
  size: number;
  page: { number: number; width: number; height: number };
}

/** As pdf.js gives them. */
interface Run {
  str: string;
  width: number;
  transform: number[];
}

interface Viewport {
  width: number;
  height: number;
  convertToViewportPoint(x: number, y: number): number[];
}

/** Gaps, as shares of the font's size. */
const [SPACE, CLOSE_GAP, CELL_GAP] = [0.15, 0.5, 1.2];
/** A line with more close gaps than this is justified text. */
const MOST_CLOSE_CELLS = 3;
/** The share of a page's height, at its top and at its foot, in which running heads stand. */
const MARGIN = 0.1;

/** In the order in which the file draws them, which for a word processor's is the order of reading. */
export function linesOf(runs: Run[], number: number, viewport: Viewport): Line[] {
  const page = { number, width: viewport.width, height: viewport.height };
  const lines: Line[] = [];
  let [longest, owesSpace] = [0, false];
  for (const { str, width, transform } of runs) {
    const text = str.replace(/[\s\0]+/g, " ");
    if (!text.trim()) {
      owesSpace ||= text !== "";
      continue;
    }
    const [, , skew = 0, scale = 0, x = 0, y = 0] = transform;
    const [left = 0, baseline = 0] = viewport.convertToViewportPoint(x, y);
    const size = Math.hypot(skew, scale);
    let line = lines.at(-1);
    if (!line || Math.abs(baseline - line.baseline) > 0.6 * Math.max(size, line.size)) {
      line = { cells: [], left, right: left, baseline, size, page };
      lines.push(line);
      longest = 0;
    }
    const [cell, gap] = [line.cells.at(-1), (left - line.right) / size];
    if (!cell || gap > CLOSE_GAP) line.cells.push({ text, left, isClose: gap <= CELL_GAP });
    else cell.text += owesSpace || gap > SPACE ? ` ${text}` : text;
    if (text.length > longest) [longest, line.size] = [text.length, size];
    [line.right, owesSpace] = [left + width, false];
  }
  for (const { cells } of lines)
    for (const cell of cells) cell.text = cell.text.replace(/ +/g, " ").trim().normalize("NFC");
  return lines.map((line, index) => ({ ...line, cells: cellsOf(line, [lines[index - 1], lines[index + 1]]) }));
}

/** A close gap parts two cells only where a line beside it has a column at the same place, and it follows no mere bullet. */
function cellsOf({ cells }: Line, neighbours: (Line | undefined)[]): Cell[] {
  const isJustified = cells.filter(({ isClose }) => isClose).length > MOST_CLOSE_CELLS;
  const columns = isJustified ? [] : neighbours.flatMap((line) => line?.cells.slice(1) ?? []);
  const kept: Cell[] = [];
  for (const cell of cells) {
    const last = kept.at(-1);
    const isSpace = (before: string): boolean =>
      !columns.some(({ left }) => Math.abs(left - cell.left) < 0.1) || !/\p{L}{2}/u.test(before);
    if (last && cell.isClose && isSpace(last.text)) last.text += ` ${cell.text}`;
    else kept.push({ ...cell });
  }
  return kept;
}

export function textOf({ cells }: Line): string {
  return cells.map(({ text }) => text).join(" ");
}

/** A header or footer stands at one place in the margin of most pages. It is kept once, unless it is a bare page number. */
export function withoutRunningHeads(pages: Line[][]): Line[] {
  const places = new Map<string, Line[]>();
  for (const line of pages.flat()) {
    const { baseline, page } = line;
    if (Math.min(baseline, page.height - baseline) > MARGIN * page.height) continue;
    const text = textOf(line).replace(/\d+/g, (digits) => (Number(digits) === page.number ? "#" : digits));
    // The last page's number is also the count in "Page 1 of 3".
    append(places, `${Math.round(baseline)} ${text.replace(/(?<=# ?(?:of|\/) ?)\d+/, "#")}`, line);
  }
  const repeats = new Set(
    [...places.values()]
      .filter((lines) => lines.length > 1 && 2 * lines.length >= pages.length)
      .flatMap((lines) => lines.filter((line, index) => index > 0 || /^(?:page|of|\P{L})+$/iu.test(textOf(line)))),
  );
  return pages.flat().filter((line) => !repeats.has(line));
}
