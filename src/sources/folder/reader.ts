import type { Mirror } from "../../mirror/mirror.ts";
import type { Row } from "../../mirror/model.ts";
import { isRow, type PageFilter } from "../../mirror/pages.ts";
import { noSuchPage } from "../not-found.ts";
import type { Reader, SyncState } from "../source.ts";

/** A folder's mirror is whole once it is loaded, so there is never anything to fetch. */
export class FolderReader implements Reader {
  readonly mirror: Mirror;
  readonly hasAllRows = true;
  readonly hasAllParts = true;
  readonly hidesNotes = false;
  readonly #wholeNotes: boolean;

  constructor(mirror: Mirror, wholeNotes: boolean) {
    this.mirror = mirror;
    this.#wholeNotes = wholeNotes;
  }

  knownRow(guid: string): Row | undefined {
    const row = this.mirror.pages.get(guid)?.row;
    return isRow(row) ? row : undefined;
  }

  row(guid: string): Row {
    const row = this.knownRow(guid);
    if (!row) throw noSuchPage(guid);
    return row;
  }

  summary(guid: string): Row {
    return this.row(guid);
  }

  aliases(guid: string): string[] {
    return this.mirror.pages.get(guid)?.aliases ?? [];
  }

  syncState(): SyncState {
    const pages = this.mirror.stats.total("pages");
    return { isComplete: true, pagesDone: pages, pagesTotal: pages, hasWholeNotes: this.#wholeNotes, notice: null };
  }

  loadRows(filter: PageFilter): PageFilter {
    return filter;
  }

  hasLinks(): boolean {
    return true;
  }

  hasMentions(): boolean {
    return true;
  }

  loadLinks(): void {}
  loadMentions(): void {}
  loadWhole(): void {}
  meetGate(): void {}
}
