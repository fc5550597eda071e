import type { Mirror } from "../../mirror/mirror.ts";
import type { PassageFilter } from "../../mirror/passage-filter.ts";

/** The passages that a question is asked of. */
export class Scope {
  /** Undefined where it is the whole wiki. */
  readonly ids: number[] | undefined;
  readonly size: number;
  /** Within one note, its title tells no passage from another. */
  readonly seesTitles: boolean;
  /** On Tiro, who spoke is known from the note routes alone. */
  readonly seesSpeakers: boolean;
  /** Its lowest id and its highest. */
  readonly range: [number, number];
  /** By id. Undefined where every passage is in it. */
  readonly #members: Uint8Array | undefined;

  constructor(mirror: Mirror, filter: PassageFilter) {
    const lastId = mirror.passages.nextId() - 1;
    const isNarrowed = Object.values(filter).some((value) =>
      Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false,
    );
    const ids = isNarrowed ? mirror.postings.passing(filter) : undefined;
    this.ids = ids;
    this.seesTitles = filter.origin !== "mentions" && filter.noteId === undefined;
    this.seesSpeakers = filter.origin !== "mentions";
    this.size = ids?.length ?? mirror.search.count({});
    this.range = ids
      ? [ids.reduce((a, b) => Math.min(a, b), lastId), ids.reduce((a, b) => Math.max(a, b), 0)]
      : [0, lastId];
    if (!ids) return;
    this.#members = new Uint8Array(lastId + 1);
    for (const id of ids) this.#members[id] = 1;
  }

  has(id: number): boolean {
    return !this.#members || this.#members[id] === 1;
  }
}
