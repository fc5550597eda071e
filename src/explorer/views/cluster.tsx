import type { VNode } from "preact";
import { ExplorerClusterDocument } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { useScatter } from "../graph/use-scatter.ts";
import { BackToOverview, Heading } from "../parts/heading.tsx";
import { PageChoices } from "../parts/page-row.tsx";
import { Section } from "../parts/section.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { Notice } from "../states/notice.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { UNTIL_SETTLED } from "./clusters.tsx";

/** The cluster that a page is in. The address names a page, so it still holds when the clusters shift. */
export function ClusterView({ page }: { page: string }): VNode {
  return (
    <article>
      <BackToOverview />
      <SyncCard needs="Clusters need" />
      {useWiki().isWhole && <Cluster page={page} />}
    </article>
  );
}

function Cluster({ page }: { page: string }): VNode {
  const found = useQuery(
    ExplorerClusterDocument,
    { workspace: useWiki().workspace, page },
    (data) => data.workspace?.page,
    UNTIL_SETTLED,
  );
  const cluster = found.value?.cluster;
  useScatter(cluster?.pages, cluster?.size);
  if (!found.value) return <Pending of={found} />;
  if (!cluster) return <Notice tone="empty" title="This page is in no cluster" />;
  const isCut = cluster.pages.length < cluster.size;
  return (
    <>
      <Heading>{cluster.name}</Heading>
      <Section
        title="Pages"
        total={cluster.size}
        aside={isCut ? `the ${cluster.pages.length} most central` : "most central first"}
      >
        <PageChoices pages={cluster.pages} />
      </Section>
    </>
  );
}
