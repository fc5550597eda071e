import { personKey } from "../annotate/names.ts";
import type { Note } from "../note.ts";
import type { Paragraph, Speaker } from "../paragraph.ts";
import type { Graph } from "./graph.ts";
import type { Page } from "./model.ts";
import { isPerson } from "./people.ts";

/** The pages of one note's attendees and speakers. */
export class Cast {
  readonly #graph: Graph;
  readonly #path: string;
  /** By an attendee's name as the note gives it. */
  readonly #listed = new Map<string, Page>();
  readonly #byKey = new Map<string, Page>();
  readonly #unlisted = new Map<string, Page | undefined>();

  constructor(note: Note, graph: Graph) {
    this.#graph = graph;
    this.#path = note.path;
    for (const { references } of note.paragraphs) {
      for (const reference of references) {
        const page = reference.form === "participant" ? graph.resolver.resolve(reference, note) : undefined;
        if (!page) continue;
        this.#listed.set(reference.target, page);
        this.#byKey.set(personKey(reference.target), page).set(personKey(page.name), page);
      }
    }
  }

  /** Those whom a paragraph lists as attendees, in its order. */
  listedIn({ references }: Paragraph): Page[] {
    return references.flatMap(({ form, target }) => (form === "participant" && this.#listed.get(target)) || []);
  }

  /** Undefined for a label that is no person's. */
  pageOf({ name }: Speaker): Page | undefined {
    const listed = this.#listed.get(name);
    if (listed) return isPerson(listed) ? listed : undefined;
    if (!this.#unlisted.has(name)) this.#unlisted.set(name, this.#graph.speakerOf(name, this.#path));
    return this.#unlisted.get(name);
  }

  /** Whom a one-word name means here: an attendee, or the passage's own speaker. `key` is its `personKey`. */
  calledHere(key: string, speaker: Speaker | undefined): Page | undefined {
    return this.#byKey.get(key) ?? (speaker && personKey(speaker.name) === key ? this.pageOf(speaker) : undefined);
  }
}
