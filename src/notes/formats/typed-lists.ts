// In plain text and in a PDF, a list is only the bullets and numbers that open its lines.
import type { Block } from "../document.ts";
import type { OpenBlock } from "./outline.ts";

/** What opens a list item. */
export interface Marker {
  length: number;
  list: Block["list"];
  number: Block["number"];
  box: Block["box"];
}

// Word's own bullets come out of a PDF as characters for private use.
const MARKER =
  /^(?:(?:[-*+–o] |[•◦▪■●○‣・·\uf000-\uf0ff] ?|(?<number>\(?(?:\d{1,2}|[a-z])[.)] ))(?<typed>\[[ xX]\] )?|(?=[☐☑☒]))(?<drawn>[☐☑☒] ?)?(?=\S)/u;

export function markerOf(line: string): Marker | undefined {
  const match = MARKER.exec(line);
  if (!match) return undefined;
  const { number, typed, drawn } = match.groups ?? {};
  const box = typed ?? drawn;
  return {
    length: match[0].length,
    list: number ? "numbers" : "bullets",
    number: number?.trim(),
    box: box === undefined ? undefined : /[xX☑☒]/.test(box) ? "ticked" : "empty",
  };
}

/** Nests list items by how far they are indented. */
export class TypedList {
  /** The items that have not ended, outermost first. */
  #open: { indent: number; list: Block["list"] }[] = [];

  /** Makes `block` an item. */
  add(block: OpenBlock, { list, number, box }: Marker, indent: number): void {
    this.#open = [...this.#open.filter((item) => item.indent < indent), { indent, list }];
    const depth = this.#open.length;
    Object.assign(block, {
      role: "item",
      listDepth: depth,
      sharedDepth: depth - 1,
      list: this.#open[0]?.list,
      number,
      box,
    });
  }

  end(): void {
    this.#open = [];
  }
}
