import { isDeepStrictEqual } from "node:util";
import type { Note, Paragraph } from "../parse/note.ts";
import { type Named, NameFinder } from "./name-finder.ts";

/** A page that a paragraph names in plain text, and the offset at which it first does. */
interface Naming {
  guid: string;
  at: number;
}

/** Where events name pages. Most edits change no name, and then what was found in the other events still holds. */
export class Namings {
  readonly #named: Named[];
  readonly #found = new WeakMap<Note, Map<Paragraph, Naming[]>>();
  #finder: NameFinder | undefined;

  constructor(named: Named[]) {
    this.#named = named;
  }

  isFor(named: Named[]): boolean {
    return isDeepStrictEqual(this.#named, named);
  }

  in(event: Note): Map<Paragraph, Naming[]> {
    const known = this.#found.get(event);
    if (known) return known;
    this.#finder ??= new NameFinder(this.#named);
    const found = new Map<Paragraph, Naming[]>();
    for (const paragraph of event.paragraphs) {
      const namings = [...this.#finder.find(paragraph.prose)].map(([guid, at]) => ({ guid, at }));
      if (namings.length > 0) found.set(paragraph, namings);
    }
    this.#found.set(event, found);
    return found;
  }
}
