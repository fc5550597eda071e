import type { VNode } from "preact";
import { ExplorerDiscussedDocument } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { useScatter } from "../graph/use-scatter.ts";
import { refine } from "../navigation/visit.ts";
import { DayFields } from "../parts/day-fields.tsx";
import { BackToOverview, Heading } from "../parts/heading.tsx";
import { Meetings } from "../parts/meetings.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { Timeline } from "../parts/timeline.tsx";
import type { Days } from "../periods.ts";
import { addDays, boundsOf, isCut, isReversed, nameOfDays, shifted } from "../periods.ts";
import { useWiki } from "../wiki.ts";
import { Trending } from "./trending.tsx";

const USUAL_DAYS = 30;

/** What happened in a period. With none given, it is the wiki's latest. */
export function DigestView({ days }: { days: Days }): VNode {
  const { isWhole, lastDay } = useWiki();
  const shown = isCut(days) || !lastDay ? days : { since: addDays(lastDay, 1 - USUAL_DAYS), until: lastDay };
  return (
    <article>
      <BackToOverview />
      <Heading>{isCut(shown) ? `Digest: ${nameOfDays(shown)}` : "Digest"}</Heading>
      <SyncCard needs="A digest needs" />
      {isWhole && <Digest days={shown} />}
    </article>
  );
}

function Digest({ days }: { days: Days }): VNode {
  const variables = { workspace: useWiki().workspace, ...boundsOf(days) };
  const discussed = useQuery(ExplorerDiscussedDocument, variables, (data) => data.workspace?.passages?.pages);
  useScatter(discussed.error ? [] : discussed.value?.map(({ page }) => page));
  const { since, until } = days;
  return (
    <>
      <fieldset class="filters" aria-label="Period">
        <DayFields days={days} />
        {since && until && !isReversed(days) && (
          <>
            <button type="button" class="chip" onClick={() => refine(shifted({ since, until }, -1))}>
              ‹ Earlier
            </button>
            <button type="button" class="chip" onClick={() => refine(shifted({ since, until }, 1))}>
              Later ›
            </button>
          </>
        )}
      </fieldset>
      <Timeline title="Activity" days={days} />
      <Meetings title="Meetings" choice={{ withDecisions: true, withTasks: true, each: 12 }} days={days} first={10} />
      {since && !isReversed(days) && <Trending days={days} aside="against the period before" />}
    </>
  );
}
