import type { Run } from "../run.ts";
import type { Holdings } from "./holdings.ts";
import type { PageFetcher } from "./page-fetcher.ts";
import type { TiroWiki } from "./wiki.ts";

/** What the pieces of one run's reader share. */
export interface RunParts {
  wiki: TiroWiki;
  run: Run;
  holdings: Holdings;
  fetcher: PageFetcher;
}
