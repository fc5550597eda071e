import { keepPreviousData } from "@tanstack/query-core";
import type { VNode } from "preact";
import { ExplorerSearchDocument, type PageCardFragment } from "../../operations/generated/graphql.ts";
import type { Loaded } from "../data/use-query.ts";
import { useQuery } from "../data/use-query.ts";
import { useKept } from "../navigation/visit.ts";
import { namesMarker } from "../parts/marked.tsx";
import { PageChoices } from "../parts/page-row.tsx";
import { Section } from "../parts/section.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";

const MOST_HITS = 20;
/** What was said comes below the pages, and should be in view too. */
const HITS_AT_FIRST = 3;

interface Hits {
  keyword: string;
  found: Loaded<PageCardFragment[]>;
  /** Those that are shown. */
  pages: PageCardFragment[];
  toggle(): void;
}

/** The pages whose names match. A blank keyword finds none. */
export function usePageSearch(keyword: string, first: number): Loaded<PageCardFragment[]> {
  const variables = { workspace: useWiki().workspace, keyword, first };
  return useQuery(ExplorerSearchDocument, variables, (data) => data.workspace?.search?.map(({ page }) => page), {
    enabled: keyword !== "",
    placeholderData: keyword ? keepPreviousData : undefined,
  });
}

export function usePageHits(keyword: string): Hits {
  const [isOpen, setIsOpen] = useKept("all hits", !useWiki().stats);
  // One more than is shown tells whether any were left out.
  const found = usePageSearch(keyword, MOST_HITS + 1);
  const pages = found.value?.slice(0, isOpen ? MOST_HITS : HITS_AT_FIRST) ?? [];
  return { keyword, found, pages, toggle: () => setIsOpen(!isOpen) };
}

export function PageHits({ keyword, found, pages, toggle }: Hits): VNode {
  const total = found.value?.length ?? 0;
  return (
    <Section title="Pages" aside={pages.length === MOST_HITS && total > MOST_HITS && `the best ${MOST_HITS}`}>
      {!found.value && <Pending of={found} />}
      {found.value?.length === 0 && <p class="muted">No page has such a name.</p>}
      <PageChoices pages={pages} marker={namesMarker(keyword.split(/\s+/))} />
      {total > HITS_AT_FIRST && (
        <button type="button" class="more" onClick={toggle}>
          {pages.length > HITS_AT_FIRST ? "Fewer pages" : "More pages"}
        </button>
      )}
    </Section>
  );
}
