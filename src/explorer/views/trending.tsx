import type { VNode } from "preact";
import { ExplorerTrendingDocument } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { isPerson } from "../kinds.ts";
import { PageRow } from "../parts/page-row.tsx";
import { Section } from "../parts/section.tsx";
import type { Days } from "../periods.ts";
import { boundsOf } from "../periods.ts";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { count } from "../words.ts";

/** The pages that come up more than in the period before. Topics come before people. */
export function Trending({ days = {}, aside }: { days?: Days; aside: string }): VNode | null {
  const variables = { workspace: useWiki().workspace, ...boundsOf(days) };
  const trending = useQuery(ExplorerTrendingDocument, variables, (data) => data.workspace?.trending);
  if (trending.value?.length === 0) return null;
  const rising = trending.value?.toSorted((a, b) => Number(isPerson(a.page)) - Number(isPerson(b.page)));
  return (
    <Section title="Trending" aside={aside}>
      {!rising && <Pending of={trending} />}
      <ul>
        {rising?.slice(0, 5).map(({ page, count: now, countBefore }) => (
          <PageRow key={page.guid} page={page} aside={`${count(now, "note")}, up from ${countBefore}`} />
        ))}
      </ul>
    </Section>
  );
}
