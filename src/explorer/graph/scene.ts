// What the graph is to show, as plain data.
import type { LinkLineFragment, PageDotFragment } from "../../operations/generated/graphql.ts";

export interface Group {
  key: string;
  name: string;
  size: number;
  /** The most central first. */
  pages: PageDotFragment[];
}

export interface Scene {
  /** Wherever links pull the pages, in their groups, around the first page, or in their order. */
  shape: "scatter" | "groups" | "star" | "chain";
  pages: PageDotFragment[];
  links: LinkLineFragment[];
  groups?: Group[];
  caption: string;
  /** Which part of a longer list this is, and how to turn to the parts beside it. */
  part?: number;
  previous?(): void;
  next?(): void;
}

export function between(links: LinkLineFragment[], one?: string, other?: string): LinkLineFragment[] {
  return links.filter(
    ({ sourcePageGuid: source, targetPageGuid: target }) =>
      (source === one && target === other) || (source === other && target === one),
  );
}
