import type { VNode } from "preact";
import {
  ExplorerPassagesDocument,
  type ExplorerPassagesQueryVariables,
  type PageDotFragment,
} from "../../operations/generated/graphql.ts";
import { useList } from "../data/use-list.ts";
import { useScatter } from "../graph/use-scatter.ts";
import { hasWords, wordsMarker } from "../parts/marked.tsx";
import { quoteOf } from "../parts/quote.tsx";
import { Rows, Section } from "../parts/section.tsx";
import { useWiki } from "../wiki.ts";

export type PassageFilter = Omit<ExplorerPassagesQueryVariables, "workspace" | "first" | "after">;

interface Props {
  title: string;
  empty: string;
  q?: string;
  filters: PassageFilter;
  /** The pages that the same search found by name. */
  hits?: PageDotFragment[];
}

const STRETCH = 20;

/** The passages that a search finds. The graph shows the pages that they name. */
export function Said({ title, empty, q = "", filters, hits = [] }: Props): VNode {
  const text = hasWords(q) ? q : undefined;
  const { workspace, isWhole } = useWiki();
  const variables = { workspace, text, ...filters };
  const paging = { first: STRETCH, step: STRETCH };
  const list = useList(ExplorerPassagesDocument, variables, (data) => data.workspace?.passages, paging);
  const { value } = list;
  const marker = wordsMarker(q);
  return (
    <Section title={title} total={value?.totalCount} aside={text ? "best match first" : "newest first"}>
      {value && (
        <Drawn
          pages={[...hits, ...value.items.flatMap(({ pages, speaker }) => (speaker ? [...pages, speaker] : pages))]}
        />
      )}
      <Rows
        list={list}
        noun="passages"
        empty={isWhole ? empty : "Nothing that has been read so far matches."}
        row={(passage) => quoteOf(passage, marker)}
      />
    </Section>
  );
}

export function Drawn({ pages }: { pages: PageDotFragment[] }): null {
  useScatter(pages);
  return null;
}
