import type { GraphQLParams, Plugin } from "graphql-yoga";
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { bareId } from "../operations/manifest.ts";
import type { Registry } from "../operations/registry.ts";
import { sha256 } from "../primitives/sha256.ts";
import type { RequestContext } from "./context.ts";
import { badRequest, refusal } from "./refusal.ts";

/** GraphQL over HTTP's name for a persisted query's id, and Relay's two. */
export const ID_PARAMETERS: string[] = ["documentId", "doc_id", "id"];

const REGISTERED_CHARACTERS = 4_000_000;

const optionalId = z.union([z.string(), z.int().transform(String)]).nullish();
const naming = z.object({
  documentId: optionalId,
  doc_id: optionalId,
  id: optionalId,
  extensions: z.object({ persistedQuery: z.object({ sha256Hash: z.string() }).nullish() }).nullish(),
});

/** What the response cache needs to know of a request that names its document by a client's hash. */
export interface Named {
  /** Counts as a use of the registered document, and is false once that has been dropped. */
  isStillRegistered?: () => boolean;
}

/** Turns an id into its document: the operator's first, then those that clients have registered by hash. */
export function usePersisted(store: Registry, isPersistedOnly: boolean): Plugin<object, RequestContext & Named> {
  const registered = new LRUCache<string, string>({
    maxSize: REGISTERED_CHARACTERS,
    sizeCalculation: (text) => text.length + 200,
  });

  function lookUp(id: string): string {
    const text = store.textOf(id) ?? registered.get(bareId(id));
    // Apollo Client and urql know this refusal by its exact message.
    if (text === undefined) throw refusal("PersistedQueryNotFound", { code: "PERSISTED_QUERY_NOT_FOUND" }, 404);
    return text;
  }

  function admit(query: string, hash: string | undefined): void {
    if (isPersistedOnly && !store.holdsText(query)) {
      throw refusal("PersistedQueryOnly: this gateway runs persisted queries only.", { code: "PERSISTED_QUERY_ONLY" });
    }
    if (hash === undefined || store.textOf(hash) === query) return;
    if (sha256(query) !== bareId(hash).toLowerCase()) {
      throw refusal("PersistedQueryMismatch: sha256Hash is not the hash of query.", {
        code: "PERSISTED_QUERY_MISMATCH",
      });
    }
    if (!isPersistedOnly) registered.set(bareId(hash), query);
  }

  /** Made here, where it keeps nothing of a request alive. */
  function useOf(hash: string): () => boolean {
    return () => registered.get(hash) !== undefined;
  }

  return {
    onParams({ params, setParams, context }): void {
      if (context.isPersisted) return;
      const { id, hash } = idsOf(params);
      const named = id ?? hash;
      // An empty query is none, in a POST as in a URL.
      if (named !== undefined && (params.query ?? "") === "") setParams({ ...params, query: lookUp(named) });
      else if (typeof params.query === "string") admit(params.query, hash);
      if (named !== undefined && registered.has(bareId(named))) context.isStillRegistered = useOf(bareId(named));
    },
  };
}

function idsOf(params: GraphQLParams): { id?: string; hash?: string } {
  const parsed = naming.safeParse(params);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
    throw badRequest(`The ${z.core.toDotPath(path)} parameter is malformed. ${message}.`);
  }
  const { documentId, doc_id, id, extensions } = parsed.data;
  return { id: documentId ?? doc_id ?? id ?? undefined, hash: extensions?.persistedQuery?.sha256Hash };
}
