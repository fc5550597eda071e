import type { VNode } from "preact";
import { ExplorerBusiestDocument, type PageDotFragment } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { distinct, isInferred, isPerson, kindOf } from "../kinds.ts";
import { Link } from "../navigation/link.tsx";
import { go } from "../navigation/visit.ts";
import { Heading } from "../parts/heading.tsx";
import { Meetings } from "../parts/meetings.tsx";
import { Swatch } from "../parts/page-row.tsx";
import { Section } from "../parts/section.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { Notice } from "../states/notice.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { count, withoutCodes } from "../words.ts";
import { Clusters } from "./clusters.tsx";
import { Overview } from "./overview.tsx";
import { Trending } from "./trending.tsx";

const MOST_TOPICS = 10;

/** What the wiki is about, and what happened lately. Until it is whole, only its most prominent pages. */
export function HomeView(): VNode {
  const { name, overview, isWhole, stats, sync } = useWiki();
  const whole = isWhole && stats;
  return (
    <article>
      <Heading>{name}</Heading>
      {whole && (
        <p class="muted">
          {count(whole.pageCount, "page")} · {count(whole.linkCount, "link")} · {count(whole.noteCount, "note")}
        </p>
      )}
      {whole && sync.notice && <p class="caution">{withoutCodes(sync.notice)}</p>}
      {overview.pages.length === 0 ? (
        <Notice tone="empty" title="This wiki has no pages yet">
          <p>Pages appear as notes name people and topics.</p>
        </Notice>
      ) : (
        <SyncCard needs="Questions, meetings, trends and clusters need" />
      )}
      {whole ? <WholeHome /> : <Overview />}
    </article>
  );
}

function WholeHome(): VNode {
  const { workspace, hasDecisions, hasTasks, lastDay } = useWiki();
  const busiest = useQuery(ExplorerBusiestDocument, { workspace }, ({ workspace }) => workspace?.pages && workspace);
  const { pages, concepts, people } = busiest.value ?? {};
  // People may fill the list of all pages, so concepts are asked for too.
  const topics = distinct([...(pages?.nodes ?? []), ...(concepts?.nodes ?? [])]).filter((page) => !isPerson(page));
  return (
    <>
      <p class="shortcuts">
        {lastDay && <Link to={{ view: "digest" }}>Digest</Link>}
        {hasDecisions && <Link to={{ q: "", kind: "DECISION" }}>Decisions</Link>}
        {hasTasks && <Link to={{ view: "tasks" }}>Open tasks</Link>}
      </p>
      {!busiest.value && <Pending of={busiest} />}
      <Busiest title="Topics" pages={topics.slice(0, MOST_TOPICS)} />
      <Meetings title="Meetings" choice={{ withDecisions: true, each: 3 }} first={3} />
      <Busiest title="People" pages={people?.nodes ?? []} />
      <Trending aside="in the wiki's latest 30 days" />
      <Timeline title="Activity" onChoose={(days) => go({ workspace, view: "digest", ...days })} />
      <Clusters />
    </>
  );
}

function Busiest({ title, pages }: { title: string; pages: PageDotFragment[] }): VNode | null {
  if (pages.length === 0) return null;
  return (
    <Section
      title={title}
      aside={pages.some(isInferred) ? "most mentioned first; dashed is inferred" : "most mentioned first"}
    >
      <ul class="chips">
        {pages.map((page) => (
          <li key={page.guid}>
            <Link to={{ page: page.guid }} class={isInferred(page) ? "chip inferred" : "chip"}>
              <Swatch kind={kindOf(page)} />
              {page.name}
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
