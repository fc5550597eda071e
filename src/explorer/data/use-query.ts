// The cache's queries as Preact hooks.
import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { QueryObserver, type QueryObserverOptions } from "@tanstack/query-core";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { cache, isOutage, retryDelay } from "./cache.ts";
import { idOf, query, required } from "./client.ts";

export interface Loaded<Value> {
  /** It stays while a newer one loads, and through an outage. */
  value?: Value;
  error?: unknown;
  /** When a load that failed is tried again. */
  retryAt?: number;
  /** Loads it again now. */
  reload(): void;
}

type Options<Value> = QueryObserverOptions<Value, unknown>;

/** Whatever `queryFn` gives, kept up to date for as long as it is on screen. */
export function useLoad<Value>(given: Options<Value>): Loaded<Value> {
  const options = { ...cache.defaultQueryOptions(given), _optimisticResults: "optimistic" as const };
  const [observer] = useState(() => new QueryObserver(cache, options));
  const [, render] = useState({});
  useLayoutEffect(() => observer.subscribe(() => render({})), [observer]);
  useLayoutEffect(() => observer.setOptions(options));
  const result = observer.getOptimisticResult(options);
  const { data, failureReason, failureCount, isFetching, isPlaceholderData } = result;

  // The library forgets an error as it asks again. Here it stays until the next outcome, so that it does not flicker.
  const last = useRef<{ key: string; error: unknown }>(undefined);
  const earlier = isFetching && last.current?.key === options.queryHash ? last.current.error : undefined;
  const error = failureReason ?? result.error ?? earlier;
  last.current = { key: options.queryHash, error };

  const retryAt = useMemo(
    () => (isFetching && failureReason ? Date.now() + retryDelay(failureCount - 1, failureReason) : undefined),
    [isFetching, failureReason, failureCount],
  );
  return {
    value: error && (isPlaceholderData || !isOutage(error)) ? undefined : data,
    error,
    retryAt,
    // Cancelling first ends the wait for a retry.
    reload: () => void cache.cancelQueries({ queryKey: options.queryKey, exact: true }).then(() => observer.refetch()),
  };
}

/** The part of one query's data that `pick` gives. That part is what is cached, so each document has one `pick`. */
export function useQuery<Data, Variables, Part>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => Part | null | undefined,
  options?: NoInfer<Partial<Options<Part>>>,
): Loaded<Part> {
  return useLoad<Part>({
    queryKey: [idOf(document), variables],
    queryFn: async ({ signal }) => required(await query(document, variables, signal), pick),
    ...options,
  });
}
