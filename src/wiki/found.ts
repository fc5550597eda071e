import type { Passage } from "../mirror/model.ts";
import type { PassageFilter } from "../mirror/passage-filter.ts";
import { after, type Maybe } from "../primitives/maybe.ts";
import type { Gaps } from "../sources/source.ts";
import {
  type Caveat,
  isMatched,
  ofGaps,
  ofOtherWorkspaces,
  ofSummaries,
  ofUnattributed,
  ofUnconfirmed,
  ofUndated,
  ofUnmatched,
} from "./caveats.ts";
import { confirmed } from "./confirm.ts";
import type { Directory } from "./directory.ts";
import type { Wiki } from "./wiki.ts";

/** The passages that pass a filter. It remembers what its views had to leave out, for their common caveats. */
export class Found {
  readonly wiki: Wiki;
  readonly filter: PassageFilter;
  readonly #gaps: Gaps;
  readonly #leftOut = new Set<number>();
  readonly #confirming: Promise<unknown>[] = [];

  constructor(wiki: Wiki, filter: PassageFilter) {
    this.wiki = wiki;
    this.filter = filter;
    this.#gaps = wiki.reader.gaps();
  }

  /** Makes one view, and gives it to `take` with a test of which of its passages may be served. */
  confirm<View, Result>(
    make: () => View,
    passagesOf: (view: View) => Passage[],
    take: (view: View, isConfirmed: (passage: Passage) => boolean) => Result,
  ): Maybe<Result> {
    const result = after(confirmed(this.wiki, make, passagesOf), ({ value, unconfirmed }) => {
      for (const id of unconfirmed) this.#leftOut.add(id);
      return take(value, ({ id }) => !unconfirmed.has(id));
    });
    if (result instanceof Promise) this.#confirming.push(result);
    return result;
  }

  caveats(directory: Directory): Maybe<Caveat[]> {
    const { wiki } = this;
    const list = (): Maybe<Caveat[]> => this.#caveats(directory);
    if (!wiki.workspace.isPartial) return list();
    // The views that are selected beside this field may have yet to begin.
    return wiki.after(Promise.resolve(), () => wiki.after(Promise.allSettled(this.#confirming), list));
  }

  /** What the source and the filter kept from being seen. `anyOf` narrows the counts to what a question could have found. */
  blindSpots(anyOf?: string): Caveat[] {
    const { wiki } = this;
    const filter = { ...this.filter, anyOf };
    const { lacksWholeNotes, skippedFiles } = this.#gaps;
    return [
      ...ofGaps({
        ...this.#gaps,
        lacksWholeNotes: lacksWholeNotes || (filter.origin === "mentions" && !this.#gaps.isSyncing),
        skippedFiles: (filter.noteId ?? filter.meeting) === undefined ? skippedFiles : 0,
      }),
      ...((filter.kind ?? filter.owner) && filter.kind !== "TEXT" ? ofSummaries(this.#gaps) : []),
      ...ofUnconfirmed(this.#leftOut.size),
      ...ofUndated(filter, "Passages", (undated) => wiki.mirror.search.count(undated)),
      ...ofUnattributed(wiki, filter),
    ];
  }

  /** For the words of the filter that no passage has. */
  unmatched(): Caveat[] {
    const { wiki, filter } = this;
    return (filter.terms ?? [])
      .filter((term) => !isMatched(wiki, term, filter))
      .map(({ written }) => ofUnmatched(written));
  }

  #caveats(directory: Directory): Maybe<Caveat[]> {
    const { wiki, filter } = this;
    if ((filter.noteId ?? filter.meeting) !== undefined || wiki.mirror.search.count(filter) > 0)
      return this.blindSpots();
    const own = [...this.unmatched(), ...this.blindSpots()];
    return after(ofOtherWorkspaces(wiki, directory), (others) => [...own, ...others]);
  }
}
