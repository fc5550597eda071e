import { setImmediate } from "node:timers/promises";
import DataLoader from "dataloader";
import { isWikiError } from "../../errors.ts";
import type { Row, Summary } from "../../mirror/model.ts";
import { isRow } from "../../mirror/pages.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import { noSuchPage } from "../not-found.ts";
import type { Run } from "../run.ts";
import type { Holdings } from "./holdings.ts";
import type { PageFetcher } from "./page-fetcher.ts";
import type { Upstream } from "./upstream.ts";

/** A batch that lacks more rows than this waits for a listing. */
const ROWS_BEFORE_LISTING = 20;
const LINKS_WAIT_MS = 1000;
const NAMES_PER_CALL = 100;
/** So few pages, with no link known among them, are fetched whole: `graph/links` might leave them all out. */
const FEW_PAGES = 4;

interface Want {
  guid: string;
  need: "summary" | "row";
  /** A page that it is known to be linked with. */
  via?: string;
}

interface LoaderParts {
  upstream: Upstream;
  run: Run;
  holdings: Holdings;
  fetcher: PageFetcher;
  /** Reads of links that are under way, each of which is about to refer to more pages. */
  linkReads: Set<Promise<unknown>>;
  /** Has the pages listed, if that is allowed, and waits briefly for it. */
  list(): Promise<void>;
}

/** Gives a `Row` where that was the need. */
export type PageLoader = DataLoader<Want, Summary, string>;

/** Merges what one run's fields still lack, and picks the cheapest routes for the batch. */
export function createPageLoader({ upstream, run, holdings, fetcher, linkReads, list }: LoaderParts): PageLoader {
  const rows = new DataLoader<string, Row>(async (guids) => {
    if (guids.length > ROWS_BEFORE_LISTING) await list();
    return eachSettlingAlone(guids.map(async (guid) => holdings.row(guid) ?? fetchRow(guid)));
  });

  async function fetchRow(guid: string): Promise<Row> {
    await fetcher.page(guid);
    const row = upstream.mirror.pages.get(guid)?.row;
    if (isRow(row)) return row;
    throw noSuchPage(guid);
  }

  /** Starts the `graph/links` calls that name `wants`, and gives each page the one to wait for. */
  function nameInBulk(wants: Want[]): Map<string, Promise<void>> {
    const unnamed = wants.filter(({ guid }) => !holdings.summary(guid) && !guid.includes(","));
    const calls = new Map<string, Promise<void>>();
    const isBulkCheaper = unnamed.length > (unnamed.every(({ via }) => via) ? 1 : FEW_PAGES);
    for (let start = 0; isBulkCheaper && start < unnamed.length; start += NAMES_PER_CALL) {
      const chunk = unnamed.slice(start, start + NAMES_PER_CALL);
      const call = name(chunk);
      for (const { guid } of chunk) calls.set(guid, call);
    }
    return calls;
  }

  async function name(wants: Want[]): Promise<void> {
    // The route may leave out a page that has no link in the set, so each brings a neighbour along.
    const guids = new Set(wants.flatMap(({ guid, via }) => (via && !via.includes(",") ? [guid, via] : [guid])));
    try {
      upstream.writer.putGraph(await fetcher.send(upstream.routes.links([...guids]), 0));
    } catch (error) {
      // The route is inferred. Where it is not as expected, the pages are fetched another way.
      if (!isWikiError(error, "UPSTREAM_CONTRACT", "BAD_USER_INPUT")) throw error;
    }
  }

  return new DataLoader<Want, Summary, string>(
    async (wants) => {
      const needingRows = new Set(wants.filter(({ need }) => need === "row").map(({ guid }) => guid));
      const named = nameInBulk(wants.filter(({ guid }) => !needingRows.has(guid)));
      return eachSettlingAlone(
        wants.map(async ({ guid }) => {
          if (needingRows.has(guid)) return rows.load(guid);
          await named.get(guid);
          return holdings.summary(guid) ?? rows.load(guid);
        }),
      );
    },
    {
      cacheKeyFn: ({ guid, need }) => `${need} ${guid}`,
      // Links arrive a reply at a time. A batch that waits for those under way names all their ends in one call.
      batchScheduleFn: async (dispatch) => {
        await (linkReads.size > 0 && endsWithin(Promise.allSettled(linkReads), LINKS_WAIT_MS));
        await new Promise((resolve) => process.nextTick(resolve));
        // A pause in the run would otherwise split one batch into several.
        while (run.turns?.isBetweenTurns) await setImmediate();
        dispatch();
      },
    },
  );
}

/** DataLoader resolves each key with its value, so a promise there fails or lags for its own key only. */
function eachSettlingAlone<Value>(values: Promise<Value>[]): Value[] {
  return values as Value[];
}
