import {
  ExplorerAmongDocument,
  type LinkLineFragment,
  type PageDotFragment,
} from "../../operations/generated/graphql.ts";
import { query, required } from "../data/client.ts";
import { useResource } from "../data/use-resource.ts";
import { useWiki } from "../wiki.ts";
import { share } from "../words.ts";
import { useRoom, useScene } from "./easel.ts";

/** Undefined until they have loaded. Pages are worth drawing without their links, so a failure gives none. */
export function useLinksAmong(pages: PageDotFragment[]): LinkLineFragment[] | undefined {
  const variables = { workspace: useWiki().workspace, pages: pages.map(({ guid }) => guid), withCards: false };
  const { value, error } = useResource(["among", variables.pages], {
    async load(signal) {
      if (pages.length < 2) return { pages: variables.pages, links: [] };
      const reply = await query(ExplorerAmongDocument, variables, signal);
      return { pages: variables.pages, links: required(reply, (data) => data.workspace?.graph).links };
    },
  });
  if (value?.pages.join() === variables.pages.join()) return value.links;
  return error ? [] : undefined;
}

/** Draws the first pages that fit, with the links among them. */
export function useScatter(given: PageDotFragment[] | null | undefined, total?: number): void {
  const all = [...new Map(given?.map((page) => [page.guid, page])).values()];
  const pages = all.slice(0, useRoom().scatter);
  const links = useLinksAmong(pages);
  useScene(
    given && links && { shape: "scatter", pages, links, caption: share(pages.length, total ?? all.length, "page") },
  );
}
