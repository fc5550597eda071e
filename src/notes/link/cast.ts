import type { Note } from "../note.ts";
import type { Speaker } from "../paragraph.ts";
import type { Graph } from "./graph.ts";
import { labelKey } from "./label-key.ts";
import type { Page } from "./model.ts";
import { isPerson } from "./people.ts";

/** The pages of one note's attendees and speakers. */
export class Cast {
  /** In the order listed. */
  readonly attendees = new Set<Page>();
  readonly #graph: Graph;
  /** By an attendee's name as the note gives it, and then by each label that was asked for. */
  readonly #byName = new Map<string, Page | undefined>();

  constructor(note: Note, graph: Graph) {
    this.#graph = graph;
    for (const { references } of note.paragraphs) {
      for (const reference of references) {
        const page = reference.form === "participant" ? graph.resolver.resolve(reference, note) : undefined;
        if (!page) continue;
        this.attendees.add(page);
        this.#byName.set(reference.target, page);
      }
    }
  }

  /** Undefined for a label that is no person's. */
  pageOf({ name }: Speaker): Page | undefined {
    if (!this.#byName.has(name)) this.#byName.set(name, this.#graph.speakers.get(labelKey(name)));
    const page = this.#byName.get(name);
    return isPerson(page) ? page : undefined;
  }
}
