import type { VNode } from "preact";
import { ExplorerClustersDocument, type ExplorerClustersQuery } from "../../operations/generated/graphql.ts";
import { changedAt } from "../data/cache.ts";
import { useQuery } from "../data/use-query.ts";
import { useRoom, useScene } from "../graph/easel.ts";
import { useLinksAmong } from "../graph/use-scatter.ts";
import { Link } from "../navigation/link.tsx";
import { useKept } from "../navigation/visit.ts";
import { Section } from "../parts/section.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { count, share } from "../words.ts";
import { Overview } from "./overview.tsx";

type Cluster = NonNullable<NonNullable<ExplorerClustersQuery["workspace"]>["clusters"]>[number];

const MOST_CLUSTERS = 100;
const LISTED_AT_FIRST = 6;
const SETTLING_MS = 5500;

/** The gateway works clusters out at most every five seconds, so just after a change it may give those from before. */
export const UNTIL_SETTLED = {
  refetchInterval: ({ state }: { state: { dataUpdatedAt: number } }): number | false =>
    state.dataUpdatedAt < changedAt + SETTLING_MS && SETTLING_MS,
};

/** The wiki's clusters, as a list and as groups in the graph. A wiki with none shows its pages instead. */
export function Clusters(): VNode {
  const variables = { workspace: useWiki().workspace, first: MOST_CLUSTERS };
  const clusters = useQuery(ExplorerClustersDocument, variables, (data) => data.workspace?.clusters, UNTIL_SETTLED);
  if (clusters.value?.length === 0) return <Overview />;
  return (
    <Section title="Clusters" aside="pages that belong together">
      {clusters.value ? <Groups clusters={clusters.value} /> : <Pending of={clusters} />}
    </Section>
  );
}

function Groups({ clusters }: { clusters: Cluster[] }): VNode {
  const groups = clusters.slice(0, useRoom().groups);
  const pages = groups.flatMap((group) => group.pages);
  const links = useLinksAmong(pages);
  const isCut = clusters.length === MOST_CLUSTERS;
  const shown = isCut ? `The ${groups.length} largest clusters` : share(groups.length, clusters.length, "cluster");
  useScene(links && { shape: "groups", groups, pages, links, caption: shown });

  const [isOpen, setIsOpen] = useKept("all clusters", false);
  const listed = isOpen ? clusters : clusters.slice(0, Math.max(LISTED_AT_FIRST, groups.length));
  return (
    <>
      <ul>
        {listed.map(({ key, name, size }) => (
          <li key={key} class="row">
            <Link to={{ cluster: key }} class="name">
              {name}
            </Link>
            <span class="aside">{count(size, "page")}</span>
          </li>
        ))}
      </ul>
      {(isOpen || listed.length < clusters.length) && (
        <button type="button" class="more" onClick={() => setIsOpen(!isOpen)}>
          {isOpen ? "Fewer clusters" : isCut ? `The ${MOST_CLUSTERS} largest` : `All ${clusters.length} clusters`}
        </button>
      )}
    </>
  );
}
