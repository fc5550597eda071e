import type { VNode } from "preact";
import { ExplorerPageDocument } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { Link } from "../navigation/link.tsx";
import { BackToOverview, Heading } from "../parts/heading.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { Said } from "./said.tsx";

/** Everyone's open tasks, or those of one owner, whom a guid names. */
export function TasksView({ owner }: { owner?: string }): VNode {
  const { workspace, stats } = useWiki();
  const person = useQuery(ExplorerPageDocument, { workspace, page: owner ?? "" }, (data) => data.workspace?.page, {
    enabled: owner !== undefined,
  });
  if (owner && !person.value) return <Pending of={person} />;
  return (
    <article>
      {person.value ? (
        <Link to={{ page: owner }} class="back">
          {person.value.name}
        </Link>
      ) : (
        <BackToOverview />
      )}
      <Heading>{person.value ? `Open tasks: ${person.value.name}` : "Open tasks"}</Heading>
      <SyncCard needs="Tasks need" />
      {stats && <Said title="Tasks" empty="No open tasks." filters={{ kind: "OPEN_TASK", owner }} />}
    </article>
  );
}
