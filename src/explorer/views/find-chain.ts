import { isWikiError } from "../../errors.ts";
import {
  ExplorerAmongDocument,
  ExplorerPageNameDocument,
  ExplorerPathDocument,
  type LinkLineFragment,
  type PageCardFragment,
} from "../../operations/generated/graphql.ts";
import { query, required } from "../data/client.ts";
import { between } from "../graph/scene.ts";

export const MAX_HOPS = 6;

export type Outcome =
  | { is: "chain"; pages: PageCardFragment[]; links: LinkLineFragment[]; isExhaustive: boolean; isReplaced: boolean }
  | { is: "no chain"; end: string; isExhaustive: boolean }
  | { is: "unknown" | "ambiguous"; candidates: PageCardFragment[] };

interface Ends {
  workspace: string;
  from: string;
  to: string;
}

/**
 * The chain through `via` for as long as it holds, and otherwise a shortest one. Until a wiki is synced, which of two
 * equally short chains the gateway finds depends on what it has read, so an address names its own.
 */
export async function findChain({ workspace, from, to }: Ends, via: string[], signal: AbortSignal): Promise<Outcome> {
  async function among(guids: string[]): Promise<{ pages: PageCardFragment[]; links: LinkLineFragment[] }> {
    if (guids.length === 0) return { pages: [], links: [] };
    const reply = await query(ExplorerAmongDocument, { workspace, pages: guids, withCards: true }, signal);
    const { cards, links } = required(reply, (data) => data.workspace?.graph);
    return { pages: guids.flatMap((guid) => cards?.find((card) => card.guid === guid) ?? []), links };
  }

  if (via.length > 0) {
    const guids = [from, ...via, to];
    const named = await among(guids).catch((error) => {
      if (!isWikiError(error, "NOT_FOUND")) throw error;
    });
    const holds = guids.slice(1).every((guid, at) => between(named?.links ?? [], guids[at], guid).length > 0);
    if (named && holds) return { is: "chain", ...named, isExhaustive: true, isReplaced: false };
  }

  const reply = await query(ExplorerPathDocument, { workspace, from, to, maxHops: MAX_HOPS }, signal);
  const [error] = reply.errors ?? [];
  if (isWikiError(error, "NOT_FOUND", "AMBIGUOUS_NAME")) {
    const { pages } = await among((error.extensions.candidates ?? []).map(({ guid }) => guid));
    return { is: error.extensions.code === "NOT_FOUND" ? "unknown" : "ambiguous", candidates: pages };
  }
  const { pages, isExhaustive } = required(reply, (data) => data.workspace?.path);
  if (pages.length === 0) {
    // `to` may be a guid, which means nothing to a reader.
    const end = await query(ExplorerPageNameDocument, { workspace, page: to }, signal);
    return { is: "no chain", end: end.data?.workspace?.page?.name ?? to, isExhaustive };
  }
  return { is: "chain", ...(await among(pages.map(({ guid }) => guid))), isExhaustive, isReplaced: via.length > 0 };
}
