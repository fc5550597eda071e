import type { VNode } from "preact";
import { ExplorerMeetingsDocument, ExplorerTrendingDocument } from "../../operations/generated/graphql.ts";
import { useList } from "../data/use-list.ts";
import { useQuery } from "../data/use-query.ts";
import { Link } from "../navigation/link.tsx";
import { Heading } from "../parts/heading.tsx";
import { PageRow } from "../parts/page-row.tsx";
import { Rows, Section } from "../parts/section.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { ChosenDays, Timeline } from "../parts/timeline.tsx";
import { boundsOf, type Days } from "../periods.ts";
import { Notice } from "../states/notice.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { count, day, titleOf } from "../words.ts";
import { Clusters } from "./clusters.tsx";
import { Overview } from "./overview.tsx";

/** What the wiki is about. Until it is whole, only its most prominent pages. */
export function HomeView({ days }: { days: Days }): VNode {
  const { name, overview, isWhole, stats, isFolder, sync } = useWiki();
  const whole = isWhole && stats;
  return (
    <article>
      <Heading>{name}</Heading>
      {whole && (
        <p class="muted">
          {count(whole.pageCount, "page")} · {count(whole.linkCount, "link")} · {count(whole.noteCount, "note")}
        </p>
      )}
      {whole && sync.notice && <p class="caution">{sync.notice}</p>}
      {isFolder && (
        <p class="chips">
          <Link to={{ q: "", kind: "DECISION" }} class="chip">
            Decisions
          </Link>
          <Link to={{ q: "", kind: "OPEN_TASK" }} class="chip">
            Open tasks
          </Link>
        </p>
      )}
      {overview.pages.length === 0 ? (
        <Notice tone="empty" title="This wiki has no pages yet">
          <p>Pages appear as notes name people and topics.</p>
        </Notice>
      ) : (
        <SyncCard needs="Clusters, trends, meetings and searching what was said need" />
      )}
      {whole ? (
        <>
          <Clusters />
          <Trending />
          <Timeline title="Activity" days={days} />
          {whole.noteCount > 0 && <Meetings days={days} />}
        </>
      ) : (
        <Overview />
      )}
    </article>
  );
}

function Trending(): VNode | null {
  const { workspace } = useWiki();
  const trending = useQuery(ExplorerTrendingDocument, { workspace }, (data) => data.workspace?.trending);
  if (trending.value?.length === 0) return null;
  return (
    <Section title="Trending" aside="in the wiki's latest 30 days">
      {trending.value ? (
        <ul>
          {trending.value.map(({ page, count: now, countBefore }) => (
            <PageRow key={page.guid} page={page} aside={`${count(now, "note")}, up from ${countBefore}`} />
          ))}
        </ul>
      ) : (
        <Pending of={trending} />
      )}
    </Section>
  );
}

function Meetings({ days }: { days: Days }): VNode {
  const variables = { workspace: useWiki().workspace, ...boundsOf(days) };
  const list = useList(ExplorerMeetingsDocument, variables, (data) => data.workspace?.notes, { first: 5, step: 20 });
  const isCut = Boolean(days.since || days.until);
  return (
    <Section
      title="Meetings"
      total={list.value?.totalCount}
      aside={isCut ? <ChosenDays days={days} /> : "newest first"}
    >
      <Rows
        list={list}
        noun="meetings"
        empty={isCut ? "No meetings in those days." : undefined}
        row={(note) => (
          <li key={note.noteId} class="row flush">
            <Link to={{ note: note.noteId }} class="name">
              {titleOf(note)}
            </Link>
            <span class="aside">{note.date && day(note.date)}</span>
            <p class="summary">{summaryOf(note.participants, note.pages?.map(({ page }) => page) ?? [])}</p>
          </li>
        )}
      />
    </Section>
  );
}

function summaryOf(participants: { name: string }[], pages: { name: string }[]): string {
  const about = pages.length > 0 && `About ${pages.map(({ name }) => name).join(", ")}`;
  return [participants.length > 0 && count(participants.length, "participant"), about].filter(Boolean).join(" · ");
}
