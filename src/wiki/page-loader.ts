import DataLoader from "dataloader";
import { isWikiError } from "../errors.ts";
import { endsWithin, unlessAborted } from "../primitives/waiting.ts";
import type { Row } from "../sources/tiro/rest/wire.ts";
import type { Page } from "./page.ts";
import type { Wiki } from "./wiki.ts";

/** A batch that lacks more rows than this waits for the catalog. */
const ROWS_BEFORE_CATALOG = 20;
const CATALOG_WAIT_MS = 3000;
const LINKS_WAIT_MS = 1000;
const NAMES_PER_CALL = 100;
/** So few pages, with no link known among them, are fetched whole: `graph/links` might leave them all out. */
const FEW_PAGES = 4;

/** A node is a row's name, type and mention count, and much cheaper to come by. */
interface Want {
  page: Page;
  need: "node" | "row";
}

/** Gives a row for either need; for a node, only the node's fields are sure to be there. */
export type PageLoader = DataLoader<Want, Row, string>;

/** Merges what one operation's fields still lack, and picks the cheapest routes for the batch. */
export function createPageLoader(wiki: Wiki): PageLoader {
  const rows = new DataLoader<Page, Row>(async (pages) => {
    await awaitCatalog(wiki, pages);
    return eachSettlingAlone(pages.map(async (page) => page.record.row ?? (await page.detail()).row));
  });

  return new DataLoader<Want, Row, string>(
    async (wants) => {
      const needingRows = new Set(wants.filter(({ need }) => need === "row").map(({ page }) => page));
      const named = nameInBulk(
        wiki,
        [...new Set(wants.map(({ page }) => page))].filter((page) => !needingRows.has(page)),
      );
      return eachSettlingAlone(
        wants.map(async ({ page }) => {
          if (needingRows.has(page)) return rows.load(page);
          await named.get(page);
          return page.record.node ?? rows.load(page);
        }),
      );
    },
    {
      cacheKeyFn: ({ page, need }) => `${need} ${page.guid}`,
      // Links arrive a reply at a time. A batch that waits for those under way names all their ends in one call.
      batchScheduleFn: async (dispatch) => {
        await (wiki.linkReads.size > 0 && endsWithin(Promise.allSettled(wiki.linkReads), LINKS_WAIT_MS));
        process.nextTick(dispatch);
      },
    },
  );
}

/** DataLoader resolves each key with its value, so a promise there fails or lags for its own key only. */
function eachSettlingAlone<Value>(values: Promise<Value>[]): Value[] {
  return values as Value[];
}

async function awaitCatalog(wiki: Wiki, pages: readonly Page[]): Promise<void> {
  const { store, operation } = wiki;
  if (store.catalogs && !wiki.catalog && pages.length > ROWS_BEFORE_CATALOG) {
    await unlessAborted(endsWithin(store.catalogs.load(), CATALOG_WAIT_MS), operation.signal);
  }
  for (const page of pages) store.consultCatalog(page.record, operation.startedAt);
}

/** Starts the `graph/links` calls that name `pages`, and gives each page the one to wait for. */
function nameInBulk(wiki: Wiki, pages: Page[]): Map<Page, Promise<void>> {
  for (const page of pages) wiki.store.consultCatalog(page.record, wiki.operation.startedAt);
  const unnamed = pages.filter((page) => !page.record.node && !page.guid.includes(","));
  const calls = new Map<Page, Promise<void>>();
  const isBulkCheaper = unnamed.length > (unnamed.every((page) => page.via) ? 1 : FEW_PAGES);
  for (let start = 0; isBulkCheaper && start < unnamed.length; start += NAMES_PER_CALL) {
    const chunk = unnamed.slice(start, start + NAMES_PER_CALL);
    const call = name(wiki, chunk);
    for (const page of chunk) calls.set(page, call);
  }
  return calls;
}

async function name(wiki: Wiki, pages: Page[]): Promise<void> {
  // The route may leave out a page that has no link in the set, so each brings a neighbour along.
  const guids = new Set(pages.flatMap(({ guid, via }) => (via && !via.includes(",") ? [guid, via] : [guid])));
  try {
    const graph = await wiki.call(wiki.routes.links([...guids]), wiki.freshSince);
    for (const node of graph.data.nodes) wiki.pageOfNode(node, graph);
  } catch (error) {
    // The route is inferred. Where it is not as expected, the pages are fetched another way.
    if (!isWikiError(error, "UPSTREAM_CONTRACT", "BAD_USER_INPUT")) throw error;
  }
}
