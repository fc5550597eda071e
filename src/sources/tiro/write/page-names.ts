import type { Mirror } from "../../../mirror/mirror.ts";
import { NameFinder } from "../../../notes/link/name-finder.ts";

/** The names of a Tiro wiki's pages, as its notes are searched for them. */
export class PageNames {
  readonly #mirror: Mirror;
  #built: { finder: NameFinder; version: number | undefined } | undefined;

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  /** Within the transaction that renames a page. The version is in the file, since another process may do that. */
  noteChange(): void {
    this.#mirror.setState("namesVersion", this.#mirror.change());
    this.#built = undefined;
  }

  /** The guids of the pages that a text names. */
  find(text: string): Iterable<string> {
    if (!text) return [];
    const version = this.#mirror.state<number>("namesVersion");
    if (!this.#built || this.#built.version !== version) {
      const named = this.#mirror.names.all().map(({ guid, ...page }) => ({ id: guid, ...page, isTopic: false }));
      this.#built = { finder: new NameFinder(named), version };
    }
    return this.#built.finder.find(text).keys();
  }

  /** The page of that name or alias, if there is exactly one. */
  pageCalled(name: string): { guid: string; name: string; isPerson: boolean } | undefined {
    const guid = this.#mirror.names.onlyPageCalled(name);
    const row = guid === undefined ? undefined : this.#mirror.pages.get(guid)?.row;
    return row ? { guid: row.guid, name: row.name, isPerson: row.subtype?.toUpperCase() === "PERSON" } : undefined;
  }
}
