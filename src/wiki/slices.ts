// Parts of the graph. Each asks for one page more than is wanted, which shows whether any were left out.
import type { Link } from "../mirror/model.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { GraphPart, SeedFilter } from "../sources/source.ts";
import type { WikiLink } from "./links.ts";
import { partOf, walk } from "./mirror-answers.ts";
import type { Page, Wiki } from "./wiki.ts";

/** Every link has both its ends among the pages. */
export interface Slice {
  pages: Page[];
  /** Found when first read, since they may be a hundred times as many as the pages. */
  readonly links: WikiLink[];
  isTruncated: boolean;
}

const EMPTY: Slice = { pages: [], links: [], isTruncated: false };

export function seedSlice(wiki: Wiki, filter: SeedFilter, folderId: number | undefined, limit: number): Maybe<Slice> {
  return wiki.after(folderId === undefined ? [] : wiki.workspace.folders(), (folders) => {
    const folder = folders.find(({ id }) => id === folderId);
    // Were Tiro to ignore a folder that it does not know, the whole graph would come back as that folder's.
    if (folderId !== undefined && !folder) return wiki.ensure({ kind: "access" }, () => EMPTY);
    return wiki.after(wiki.answers.seed({ ...filter, folder }, limit + 1), (part) => sliceOf(wiki, part, limit));
  });
}

export function expandSlice(focus: Page, depth: number, limit: number): Maybe<Slice> {
  const { wiki, guid } = focus;
  return wiki.after(wiki.answers.expand(guid, depth, limit + 1), (part) =>
    wiki.after(focus.summary(), () => sliceOf(wiki, part, limit)),
  );
}

export function aroundSlice(focus: Page, radius: number, limit: number): Maybe<Slice> {
  const { wiki, guid } = focus;
  return wiki.ensure({ kind: "around", page: guid, hops: radius }, (subset) =>
    wiki.after(focus.summary(), () => {
      const pages = walk(wiki.mirror, guid, radius, limit + 1, { only: subset?.links, isUnlisted: !!subset });
      return sliceOf(wiki, partOf(wiki.mirror, pages, subset), limit);
    }),
  );
}

export function linksSlice(wiki: Wiki, guids: string[], limit: number): Maybe<Slice> {
  const pages = [...new Set(guids)];
  return wiki.ensure({ kind: "among", pages }, (subset) => {
    const existing = pages.filter((guid) => wiki.knows(guid));
    return sliceOf(wiki, partOf(wiki.mirror, existing, subset), limit);
  });
}

function sliceOf(wiki: Wiki, part: GraphPart, limit: number): Slice {
  const kept = new Set(part.pages.slice(0, limit));
  const isInner = ({ source, target }: Link): boolean => kept.has(source) && kept.has(target);
  let links: WikiLink[] | undefined;
  return {
    pages: Array.from(kept, (guid) => wiki.page(guid)),
    get links(): WikiLink[] {
      links ??= [
        ...new Map(
          part
            .links()
            .filter(isInner)
            .map((link) => [link.guid, { wiki, link }]),
        ).values(),
      ];
      return links;
    },
    isTruncated: part.pages.length > limit || part.isCapped,
  };
}
