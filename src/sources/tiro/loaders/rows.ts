// The list of pages, for a run that finds no listing in the mirror.
import type { PageFilter } from "../../../mirror/pages.ts";
import { after, type Maybe } from "../../../primitives/maybe.ts";
import { ALL_ROWS, type Subset } from "../../need.ts";
import type { TiroReader } from "../reader.ts";
import type { Recent } from "../recent-replies.ts";
import { Paginator } from "../rest/paging.ts";
import type { RowFilter } from "../rest/routes.ts";
import { PAGE_LIST } from "../sync/sync.ts";
import { ensureListed } from "../sync/whole.ts";

/** One reply of the list, once its rows are in the mirror. */
type RowsReply = Recent<{ guids: string[]; nextCursor?: string | null }>;

/** `position` is that of the reply's first row in the unfiltered list, where that is known. */
export function fetchRows(
  { wiki, calls }: TiroReader,
  filter: RowFilter,
  at: { cursor?: string; position?: number; limit?: number },
): Maybe<RowsReply> {
  return calls.recall(wiki.routes.pages(filter, at.cursor, at.limit), `rows ${at.position}`, (answer) => {
    wiki.writer.putRows(answer.data.content, answer, at.position);
    return { guids: answer.data.content.map(({ guid }) => guid), nextCursor: answer.data.nextCursor };
  });
}

/** The cheapest call that meets the gate. */
export function tryOneRow(reader: TiroReader): Maybe<void> {
  return after(fetchRows(reader, {}, { limit: 1 }), () => {});
}

/** Tiro can filter by `type` and `since` only. With neither, a listing serves later runs too. */
export async function loadRows(reader: TiroReader, { type, since }: PageFilter): Promise<Subset | undefined> {
  const isWholeList = type === undefined && since === undefined;
  if (isWholeList && !reader.run.readsThrough) {
    await waitForListing(reader);
    if (reader.has(ALL_ROWS)) return reader.ensure(ALL_ROWS);
  }
  let [seenSince, position] = [Infinity, 0];
  for (const paging = new Paginator("pages"); !paging.isDone; ) {
    const at = { cursor: paging.cursor, position: isWholeList ? position : undefined };
    const { value, sentAt } = await fetchRows(reader, { type, since }, at);
    paging.advance(value.nextCursor);
    seenSince = Math.min(seenSince, sentAt);
    position += value.guids.length;
  }
  return { seenSince };
}

/** Fails with `RATE_LIMITED` as soon as the listing has to wait for the budget. */
async function waitForListing({ wiki, run, mirror, listedSince }: TiroReader): Promise<void> {
  const { queue } = wiki.sync;
  const listed = ensureListed(wiki, PAGE_LIST, listedSince).then(
    () => true,
    (error) => mirror.isRetired || Promise.reject(error),
  );
  while (!(await Promise.race([listed, queue.progress(run.signal)]))) if (queue.stall) throw queue.stall;
}
