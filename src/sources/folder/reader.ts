import type { Mirror } from "../../mirror/mirror.ts";
import type { Gaps, Reader, SyncState, Traits } from "../source.ts";

const TRAITS: Traits = { mentionOrder: "NEWEST", datesByNote: false, lacks: {} };

/** A folder's mirror is whole once it is loaded, so there is never anything to ensure. */
export class FolderReader implements Reader {
  readonly mirror: Mirror;
  readonly traits: Traits = TRAITS;
  readonly #wholeNotes: boolean;

  constructor(mirror: Mirror, wholeNotes: boolean) {
    this.mirror = mirror;
    this.#wholeNotes = wholeNotes;
  }

  has(): boolean {
    return true;
  }

  ensure(): undefined {}

  syncState(): SyncState {
    const pages = this.mirror.stats.total("pages");
    return { isComplete: true, pagesDone: pages, pagesTotal: pages, hasWholeNotes: this.#wholeNotes, notice: null };
  }

  gaps(): Gaps {
    return { isSyncing: false, oldParts: 0 };
  }
}
