import type { GraphQLParams, Plugin } from "graphql-yoga";
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { bareId } from "../operations/manifest.ts";
import type { Registry } from "../operations/registry.ts";
import { sha256 } from "../primitives/sha256.ts";
import type { OperationContext } from "./context.ts";
import { badRequest, refusal } from "./refusal.ts";

/** GraphQL over HTTP's name for a persisted query's id, and Relay's two. */
export const ID_PARAMETERS: string[] = ["documentId", "doc_id", "id"];

const REGISTERED_CHARACTERS = 4_000_000;

const optionalId = z.union([z.string(), z.int().transform(String)]).nullish();
const idParameters = z.object({
  documentId: optionalId,
  doc_id: optionalId,
  id: optionalId,
  extensions: z.object({ persistedQuery: z.object({ sha256Hash: z.string() }).nullish() }).nullish(),
});

/**
 * Turns an id into its document: the operator's persisted operations first, then automatic persisted queries.
 * Yoga's two plugins for these cannot share one space of ids: each refuses a hash that only the other knows.
 */
export function usePersisted(store: Registry, isPersistedOnly: boolean): Plugin<object, OperationContext> {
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

  function checkAndRegister(query: string, hash: string | undefined): void {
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

  /** The response cache keeps this closure. Made inside `onParams`, it would keep the whole request alive. */
  function registrationCheck(hash: string): () => boolean {
    return () => registered.get(hash) !== undefined;
  }

  return {
    onParams({ params, setParams, context }): void {
      if (context.isPersisted) return;
      const { id, hash } = idsOf(params);
      const named = id ?? hash;
      // An empty query is none, in a POST as in a URL.
      if (named !== undefined && (params.query ?? "") === "") setParams({ ...params, query: lookUp(named) });
      else if (typeof params.query === "string") checkAndRegister(params.query, hash);
      if (named !== undefined && registered.has(bareId(named)))
        context.isStillRegistered = registrationCheck(bareId(named));
    },
  };
}

function idsOf(params: GraphQLParams): { id?: string; hash?: string } {
  const parsed = idParameters.safeParse(params);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
    throw badRequest(`The ${z.core.toDotPath(path)} parameter is malformed. ${message}.`);
  }
  const { documentId, doc_id, id, extensions } = parsed.data;
  return { id: documentId ?? doc_id ?? id ?? undefined, hash: extensions?.persistedQuery?.sha256Hash };
}
