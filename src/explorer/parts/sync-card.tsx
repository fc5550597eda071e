import type { VNode } from "preact";
import { useWiki } from "../wiki.ts";
import { count, withoutCodes } from "../words.ts";

/** Offers a sync of Tiro, and shows how far it is. `needs` begins a sentence, such as "Reading a note needs". */
export function SyncCard({ needs }: { needs: string }): VNode | null {
  const { sync, isWhole, isSyncAsked, startSync, stats } = useWiki();
  if (isWhole) return null;
  const { pagesDone, pagesTotal, notice } = sync;
  if (sync.isOff) {
    return (
      <section class="sync" aria-label="Sync">
        <p>{needs} the whole wiki.</p>
        <p class="caution">{notice}</p>
      </section>
    );
  }
  return (
    <section class="sync" aria-label="Sync">
      {isSyncAsked ? (
        <p>
          <strong>Reading the whole wiki from Tiro.</strong> Pages, links and paths work meanwhile.
          {stats && " Searches and notes show what is read so far."}
        </p>
      ) : (
        <p>{needs} the whole wiki. Reading it from Tiro takes about a call for each page, in the background.</p>
      )}
      {(isSyncAsked || (pagesTotal != null && pagesDone > 0)) && (
        <label>
          <progress max={pagesTotal ?? undefined} value={pagesTotal == null ? undefined : pagesDone} />
          {pagesTotal == null
            ? "Listing the pages…"
            : `${pagesDone.toLocaleString("en")} of ${count(pagesTotal, "page")} read`}
          {isSyncAsked && pagesDone === pagesTotal && ". Now the notes…"}
        </label>
      )}
      {notice && <p class="caution">{withoutCodes(notice)}</p>}
      {!isSyncAsked && (
        <button type="button" class="button primary" onClick={startSync}>
          Read the whole wiki
        </button>
      )}
    </section>
  );
}
