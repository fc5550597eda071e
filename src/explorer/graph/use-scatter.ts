import {
  ExplorerAmongDocument,
  type LinkLineFragment,
  type PageDotFragment,
} from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { distinct } from "../kinds.ts";
import { useWiki } from "../wiki.ts";
import { share } from "../words.ts";
import { useRoom, useScene } from "./easel.ts";

/** Undefined until they have loaded. Pages are worth drawing without their links, so a failure gives none. */
export function useLinksAmong(pages: PageDotFragment[]): LinkLineFragment[] | undefined {
  const variables = { workspace: useWiki().workspace, pages: pages.map(({ guid }) => guid), withCards: false };
  const enabled = pages.length > 1;
  const { value, error } = useQuery(ExplorerAmongDocument, variables, (data) => data.workspace?.graph?.links, {
    enabled,
  });
  return value ?? (error || !enabled ? [] : undefined);
}

/** Draws the first pages that fit, with the links among them. */
export function useScatter(given: PageDotFragment[] | null | undefined, total?: number): void {
  const all = distinct(given ?? []);
  const pages = all.slice(0, useRoom().scatter);
  const links = useLinksAmong(pages);
  useScene(
    given && links && { shape: "scatter", pages, links, caption: share(pages.length, total ?? all.length, "page") },
  );
}
