import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { idOf, query, required } from "./client.ts";
import { type Held, useResource } from "./use-resource.ts";

/** What the explorer selects of a connection. */
export interface Stretch<Item> {
  items: Item[];
  nextCursor?: string | null;
  totalCount?: number | null;
}

export interface List<Item> extends Held<Stretch<Item>> {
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

/** A connection that grows on demand. A change to the wiki reads all of it again, and never makes it shorter. */
export function useList<Data, Variables extends { first: number }, Item>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Omit<Variables, "first" | "after">>,
  pick: (data: Data) => Stretch<Item> | null | undefined,
  { first, step, through }: ListOptions<NoInfer<Item>>,
): List<Item> {
  async function readOn(list: Stretch<Item> | undefined, amount: number, signal: AbortSignal): Promise<Stretch<Item>> {
    const paging = { first: Math.min(amount, MOST_AT_ONCE), after: list?.nextCursor };
    const next = required(await query(document, { ...variables, ...paging } as unknown as Variables, signal), pick);
    return { ...next, items: [...(list?.items ?? []), ...next.items] };
  }

  const held = useResource<Stretch<Item>>([idOf(document), variables], {
    async load(signal, before) {
      let list = await readOn(undefined, Math.max(first, before?.items.length ?? 0), signal);
      // What is new comes on top, and must not push out what the reader had.
      const gained = Math.max(0, (list.totalCount ?? 0) - (before?.totalCount ?? Infinity));
      const wanted = (before?.items.length ?? 0) + Math.min(gained, MOST_AT_ONCE);
      while (list.nextCursor && list.items.length < wanted)
        list = await readOn(list, wanted - list.items.length, signal);
      while (list.nextCursor && through && !list.items.some(through)) list = await readOn(list, MOST_AT_ONCE, signal);
      return list;
    },
  });
  return { ...held, more: () => held.ask((signal, list) => readOn(list, step, signal)) };
}
