import type { Layout } from "./model.ts";
import type { Storage } from "./storage/storage.ts";

/** How passages were laid out. It has a table of its own, since few passages have any and no search reads it. */
export class Layouts {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  get(passage: number): Layout | undefined {
    const { db } = this.#storage;
    const [json] = db.column<string>("SELECT layout FROM layouts WHERE passage = :passage", { passage });
    return json === undefined ? undefined : db.parse(json);
  }

  /** `Passages` removes each with its passage. */
  put(layouts: [passage: number, layout: Layout][]): void {
    const rows = layouts.map(([passage, layout]) => [passage, JSON.stringify(layout)]);
    this.#storage.db.put("layouts", ["passage", "layout"], rows);
  }
}
