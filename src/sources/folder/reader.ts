import type { Mirror } from "../../mirror/mirror.ts";
import type { Gaps, Reader, SyncState, Traits } from "../source.ts";
import type { Follower } from "./follower.ts";

const TRAITS: Traits = { mentionOrder: "NEWEST", datesByNote: false };

/** A folder's mirror is whole once it is loaded, so there is never anything to ensure. */
export class FolderReader implements Reader {
  readonly mirror: Mirror;
  readonly traits: Traits = TRAITS;
  readonly #follower: Follower;
  readonly #wholeNotes: boolean;

  constructor(follower: Follower, mirror: Mirror, wholeNotes: boolean) {
    this.mirror = mirror;
    this.#follower = follower;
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
    const skippedFiles = this.#wholeNotes ? this.#follower.skippedFiles : 0;
    return { isSyncing: false, oldParts: 0, summariesRefused: 0, lacksWholeNotes: !this.#wholeNotes, skippedFiles };
  }

  exclusively<Result>(work: () => Result): Promise<Result> {
    return this.#follower.exclusively(work);
  }
}
