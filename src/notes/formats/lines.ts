// Markdown joins the lines of a paragraph, but people put one name, property or speaker on each.
import type { Entry } from "./outline.ts";
import type { Passage, Reference } from "./passage.ts";

export interface Line {
  text: string;
  /** Its offset in the passage's text. */
  at: number;
  /** Counted from 0 at the start of the passage. */
  index: number;
  /** Whether it opens in bold. */
  isBold: boolean;
}

const BOLD = /^\s*(?:\*\*|__)/;

/** The lines of an entry that hold text. */
export function linesOf({ passage: { text, breaks }, source }: Entry): Line[] {
  if (!breaks) return [{ text, at: 0, index: 0, isBold: BOLD.test(source) }];
  const sources = source.split("\n");
  return [0, ...breaks].flatMap((start, index) => {
    const at = text[start] === " " ? start + 1 : start;
    const line = text.slice(at, breaks[index]).trimEnd();
    return line ? { text: line, at, index, isBold: BOLD.test(sources[index] ?? "") } : [];
  });
}

/** Cuts an entry before each of these lines. The first part is the entry itself, so that it stays its items' parent. */
export function splitBefore(entry: Entry, cuts: Line[]): Entry[] {
  const starts = [{ at: 0, index: 0 }, ...cuts.filter(({ at }) => at > 0)];
  if (starts.length === 1) return [entry];
  const { passage, line } = entry;
  const sources = entry.source.split("\n");
  const references = passage.references.toSorted((a, b) => b.at - a.at);
  const parts = starts.map(({ at, index }, part): Entry => {
    const next = starts[part + 1];
    const own: Reference[] = [];
    // A link's offset may be that of the space before its text.
    for (let last = references.at(-1); last && (!next || last.at < next.at - 1); last = references.at(-1)) {
      own.push({ ...last, at: Math.max(0, last.at - at) });
      references.pop();
    }
    const text = passage.text.slice(at, next?.at).trimEnd();
    const breaks = passage.breaks?.slice(index, next && next.index - 1).map((offset) => Math.max(0, offset - at));
    const piece: Passage = { text, prose: passage.prose.slice(at, at + text.length), references: own, breaks };
    return { ...entry, passage: piece, source: sources.slice(index, next?.index).join("\n"), line: line + index };
  });
  return [Object.assign(entry, parts[0]), ...parts.slice(1)];
}
