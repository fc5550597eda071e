import DataLoader from "dataloader";
import { isWikiError } from "../../../errors.ts";
import { endsWithin } from "../../../primitives/waiting.ts";
import { ALL_ROWS } from "../../need.ts";
import { waitBriefly } from "../patience.ts";
import type { TiroReader } from "../reader.ts";

/** A batch that lacks more rows than this waits for a listing. */
const ROWS_BEFORE_LISTING = 20;
const LINKS_WAIT_MS = 1000;
const NAMES_PER_CALL = 100;
/** So few pages, with no link known among them, are fetched whole: `graph/links` might leave them all out. */
const FEW_PAGES = 4;

interface Want {
  kind: string;
  page: string;
  /** A page that it is known to be linked with. */
  via?: string;
}

/** Gathers the rows, summaries and links that one run's fields lack, and picks the cheapest routes for each batch. */
export class PageLoader {
  readonly #reader: TiroReader;
  readonly #links = new Map<string, Promise<void>>();
  /** Reads of links that are under way, each of which is about to refer to more pages. */
  readonly #linkReads = new Set<Promise<void>>();
  readonly #rows = new DataLoader<string, unknown>((guids) => this.#loadRows(guids));
  readonly #wants = new DataLoader<Want, unknown, string>(async (wants) => this.#loadWants(wants), {
    cacheKeyFn: ({ kind, page }) => `${kind} ${page}`,
    batchScheduleFn: (dispatch) => void this.#whenBatchIsFull(dispatch),
  });

  constructor(reader: TiroReader) {
    this.#reader = reader;
  }

  /** A page's row, or only its summary. */
  async row(want: Want): Promise<void> {
    await this.#wants.load(want);
  }

  links(page: string): Promise<void> {
    const known = this.#links.get(page);
    if (known) return known;
    const wantsNames = !this.#reader.has(ALL_ROWS) && this.#reader.has({ kind: "row", page });
    const read: Promise<void> = this.#reader.fetcher
      .links(page, wantsNames)
      .finally(() => this.#linkReads.delete(read));
    this.#linkReads.add(read);
    this.#links.set(page, read);
    return read;
  }

  /** Links arrive a reply at a time. A batch that waits for those under way names all their ends in one call. */
  async #whenBatchIsFull(dispatch: () => void): Promise<void> {
    await (this.#linkReads.size > 0 && endsWithin(Promise.allSettled(this.#linkReads), LINKS_WAIT_MS));
    this.#reader.run.after(new Promise((resolve) => process.nextTick(resolve)), dispatch);
  }

  #loadWants(wants: readonly Want[]): unknown[] {
    const needingRows = new Set(wants.filter(({ kind }) => kind === "row").map(({ page }) => page));
    const named = this.#nameInBulk(wants.filter(({ page }) => !needingRows.has(page)));
    return eachSettlingAlone(
      wants.map(async ({ page }) => {
        if (needingRows.has(page)) return this.#rows.load(page);
        await named.get(page);
        if (!this.#reader.has({ kind: "summary", page })) await this.#rows.load(page);
      }),
    );
  }

  async #loadRows(guids: readonly string[]): Promise<unknown[]> {
    const reader = this.#reader;
    const { run, wiki, fetcher } = reader;
    if (guids.length > ROWS_BEFORE_LISTING && !run.readsThrough && !reader.has(ALL_ROWS))
      await waitBriefly(wiki.sync.requestListing(), run.signal);
    return eachSettlingAlone(
      guids.map(async (page) => {
        if (!reader.has({ kind: "row", page })) await fetcher.page(page);
      }),
    );
  }

  /** Starts the `graph/links` calls that name `wants`, and gives each page the one to wait for. */
  #nameInBulk(wants: Want[]): Map<string, Promise<void>> {
    const unnamed = wants.filter(({ page }) => !this.#reader.has({ kind: "summary", page }) && !page.includes(","));
    const calls = new Map<string, Promise<void>>();
    const isBulkCheaper = unnamed.length > (unnamed.every(({ via }) => via) ? 1 : FEW_PAGES);
    for (let start = 0; isBulkCheaper && start < unnamed.length; start += NAMES_PER_CALL) {
      const chunk = unnamed.slice(start, start + NAMES_PER_CALL);
      const call = this.#name(chunk);
      for (const { page } of chunk) calls.set(page, call);
    }
    return calls;
  }

  async #name(wants: Want[]): Promise<void> {
    const { wiki, calls } = this.#reader;
    // The route may leave out a page that has no link in the set, so each brings a neighbour along.
    const guids = new Set(wants.flatMap(({ page, via }) => (via && !via.includes(",") ? [page, via] : [page])));
    try {
      wiki.writer.putGraph(await calls.send(wiki.routes.links([...guids])));
    } catch (error) {
      // The route is inferred. Where it is not as expected, the pages are fetched another way.
      if (!isWikiError(error, "UPSTREAM_CONTRACT", "BAD_USER_INPUT")) throw error;
    }
  }
}

/** DataLoader resolves each key with its value, so a promise there fails or lags for its own key only. */
export function eachSettlingAlone<Value>(values: Promise<Value>[]): Value[] {
  return values as Value[];
}
