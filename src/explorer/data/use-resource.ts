import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { useStore } from "../store.ts";
import { idOf, query, required } from "./client.ts";
import { type Load, type Recipe, Resource, type State } from "./resource.ts";

/** Where resources are kept, by key. Each entry of the browser's history has its own, so Back finds them loaded. */
export const Shelf = createContext(new Map<string, unknown>());

export interface Held<Value> extends State<Value> {
  ask(extend?: Load<Value>): void;
}

/** `key` must hold all that the recipe depends on. While a new key loads, the value of the last one stays. */
export function useResource<Value>(key: unknown[], recipe: Recipe<Value>): Held<Value> {
  const shelf = useContext(Shelf);
  const name = JSON.stringify(key);
  const resource = (shelf.get(name) as Resource<Value> | undefined) ?? new Resource(recipe);
  shelf.set(name, resource);
  resource.recipe = recipe;
  const state = useStore(resource);
  useLayoutEffect(() => resource.follow(), [resource]);

  const shown = useRef<Value | undefined>(undefined);
  if (state.value !== undefined || state.error) shown.current = state.value;
  return { ...state, value: shown.current, ask: (extend) => resource.ask(extend) };
}

/** The part of one query's data that `pick` gives. */
export function useQuery<Data, Variables, Part>(
  document: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => Part | null | undefined,
  againAfter?: Recipe<unknown>["againAfter"],
): Held<Part> {
  return useResource<Part>([idOf(document), variables], {
    load: async (signal) => required(await query(document, variables, signal), pick),
    againAfter,
  });
}
