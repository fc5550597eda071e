import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { keepPreviousData } from "@tanstack/query-core";
import { useLayoutEffect } from "preact/hooks";
import type { CaveatFragment } from "../../operations/generated/graphql.ts";
import { useKept } from "../navigation/visit.ts";
import { cache, whileSyncing } from "./cache.ts";
import { idOf, query, required } from "./client.ts";
import { type Loaded, useLoad } from "./use-query.ts";

/** What the explorer selects of a connection. */
export interface Stretch<Item> {
  items: Item[];
  nextCursor?: string | null;
  totalCount?: number | null;
  caveats?: CaveatFragment[];
}

export interface List<Item> extends Loaded<Stretch<Item>> {
  /** More items are on their way. */
  isGrowing: boolean;
  more(): void;
}

interface ListOptions<Item> {
  /** How many items come at first, and how many more each time. */
  first: number;
  step: number;
  /** An item that the list must reach, however far down it is. */
  through?(item: Item): boolean;
}

/** The gateway's limit on `first`. */
const MOST_AT_ONCE = 200;

/** A connection that grows on demand. The visit keeps its length, and a change to the wiki never makes it shorter. */
export function useList<Data, Variables extends { first: number }, Item>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Omit<Variables, "first" | "after">>,
  pick: (data: Data) => Stretch<Item> | null | undefined,
  { first, step, through }: ListOptions<NoInfer<Item>>,
): List<Item> {
  const queryKey = [idOf(document), variables];
  const [asked, setAsked] = useKept(JSON.stringify(queryKey), 0);
  const wanted = Math.max(first, asked);

  /** How many more items to read. */
  function lackOf({ items, nextCursor }: Stretch<Item>, length: number): number {
    if (!nextCursor) return 0;
    return through && !items.some(through) ? MOST_AT_ONCE : Math.max(0, length - items.length);
  }

  async function read(amount: number, signal: AbortSignal, start?: Stretch<Item>): Promise<Stretch<Item>> {
    const paging = { first: Math.min(amount, MOST_AT_ONCE), after: start?.nextCursor };
    const next = required(await query(document, { ...variables, ...paging } as unknown as Variables, signal), pick);
    return { ...next, items: [...(start?.items ?? []), ...next.items] };
  }

  const loaded = useLoad<Stretch<Item>>({
    queryKey,
    placeholderData: keepPreviousData,
    refetchInterval: whileSyncing,
    async queryFn({ signal }) {
      const before = cache.getQueryData<Stretch<Item>>(queryKey);
      const had = before?.items.length ?? 0;
      let list = await read(Math.max(wanted, had), signal);
      // What is new comes on top, and must not push out what the reader had.
      const gained = Math.max(0, (list.totalCount ?? 0) - (before?.totalCount ?? Infinity));
      const length = Math.max(wanted, had + Math.min(gained, MOST_AT_ONCE));
      while (lackOf(list, length) > 0) list = await read(lackOf(list, length), signal, list);
      return list;
    },
  });

  const isGrowing = loaded.value !== undefined && lackOf(loaded.value, wanted) > 0;
  useLayoutEffect(() => {
    if (isGrowing) loaded.reload();
  }, [isGrowing, wanted]);
  return { ...loaded, isGrowing, more: () => setAsked((loaded.value?.items.length ?? 0) + step) };
}
