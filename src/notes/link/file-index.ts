import { posix } from "node:path";
import { append } from "../../primitives/lists.ts";
import { fold } from "../../primitives/text.ts";
import { endingsOf, parentOf, withoutExtension } from "../paths.ts";
import type { NoteFacts } from "./facts.ts";

/** The files that one target fits, by folded folder. */
interface Namesakes {
  /** The one that the target leads to from that folder. */
  from: Map<string, NoteFacts>;
  /** The one with the shortest path anywhere under that folder. */
  under: Map<string, NoteFacts>;
}

const RELATIVE = /^\.\.?\//;

/** Finds a note by its path or by an ending of its path, without the extension. */
export class FileIndex {
  readonly #byPath = new Map<string, NoteFacts>();
  /** The first note that an ending fits, and the further ones, which most endings do not have. */
  readonly #byEnding = new Map<string, NoteFacts>();
  readonly #furtherByEnding = new Map<string, NoteFacts[]>();
  /** By target as written. Filled on demand, since few targets fit several files. */
  readonly #namesakes = new Map<string, Namesakes>();

  constructor(shortestFirst: NoteFacts[]) {
    for (const note of shortestFirst) {
      const path = fold(withoutExtension(note.path));
      if (!this.#byPath.has(path)) this.#byPath.set(path, note);
      for (const ending of endingsOf(path)) {
        if (this.#byEnding.has(ending)) append(this.#furtherByEnding, ending, note);
        else this.#byEnding.set(ending, note);
      }
    }
  }

  /** The note that `target` means in the file at `source`. */
  find(target: string, source: string, isMarkdownLink: boolean): NoteFacts | undefined {
    const key = fold(target);
    if (key.startsWith("/")) return this.#byPath.get(key.slice(1));
    if (RELATIVE.test(key)) return this.#byPath.get(posix.join(fold(parentOf(source)), key));
    const [first, further] = [this.#byEnding.get(key), this.#furtherByEnding.get(key)];
    if (!first || !further) return first;

    const namesakes = this.#namesakes.get(target) ?? namesakesOf(target, [first, ...further]);
    this.#namesakes.set(target, namesakes);
    const { from, under } = namesakes;
    let folder = fold(parentOf(source));
    // Markdown's own links are relative even without a leading "./".
    const direct = isMarkdownLink ? (from.get(folder) ?? from.get("")) : (from.get("") ?? from.get(folder));
    while (folder && !under.has(folder)) folder = parentOf(folder);
    return direct ?? under.get(folder);
  }
}

function namesakesOf(target: string, shortestFirst: NoteFacts[]): Namesakes {
  const sameCase = shortestFirst.filter(({ path }) => withoutExtension(path).endsWith(target));
  const depth = target.split("/").length;
  const namesakes: Namesakes = { from: new Map(), under: new Map() };
  for (const note of (sameCase.length > 0 ? sameCase : shortestFirst).toReversed()) {
    const segments = fold(note.path).split("/");
    namesakes.from.set(segments.slice(0, -depth).join("/"), note);
    for (const index of segments.keys()) namesakes.under.set(segments.slice(0, index).join("/"), note);
  }
  return namesakes;
}
