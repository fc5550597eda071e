// The sections of a page that show what was said about it.
import type { VNode } from "preact";
import {
  ExplorerMentionsDocument,
  ExplorerPassagesDocument,
  ExplorerPeopleDocument,
  type WikiPassageKind,
} from "../../operations/generated/graphql.ts";
import { useList } from "../data/use-list.ts";
import { useQuery } from "../data/use-resource.ts";
import type { Marker } from "../parts/marked.tsx";
import { PageRow } from "../parts/page-row.tsx";
import { Quote, quoteOf } from "../parts/quote.tsx";
import { Rows, Section } from "../parts/section.tsx";
import { ChosenDays } from "../parts/timeline.tsx";
import { boundsOf, type Days } from "../periods.ts";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { count, day } from "../words.ts";

interface About {
  /** Its guid. */
  page: string;
  marker: Marker;
}

const PAGING = { first: 3, step: 20 };

export function Mentions({ page, marker }: About): VNode {
  const { workspace, isFolder } = useWiki();
  const list = useList(ExplorerMentionsDocument, { workspace, page }, (data) => data.workspace?.page?.mentions, PAGING);
  const order = isFolder ? "newest first, properties last" : "newest first";
  return (
    <Section title="Mentions" total={list.value?.totalCount} aside={order}>
      <Rows
        list={list}
        noun="mentions"
        row={({ guid, text, note, passage, createdAt }) => (
          <Quote key={guid} {...{ text, note, marker }} at={passage?.id} kind={passage?.kind} date={createdAt} />
        )}
      />
    </Section>
  );
}

/** The passages that a bar of the timeline counts, which include those under a heading that names the page. */
export function MentionsIn({ page, marker, days }: About & { days: Days }): VNode {
  const variables = { workspace: useWiki().workspace, about: [page], ...boundsOf(days) };
  const paging = { ...PAGING, first: 10 };
  const list = useList(ExplorerPassagesDocument, variables, (data) => data.workspace?.passages, paging);
  return (
    <Section title="Mentions" total={list.value?.totalCount} aside={<ChosenDays days={days} />}>
      <Rows list={list} noun="mentions" empty="No mentions in those days." row={(item) => quoteOf(item, marker)} />
    </Section>
  );
}

interface Choice {
  title: string;
  filter: { about?: string[]; kind?: WikiPassageKind; speaker?: string; since?: string; until?: string };
  marker: Marker;
}

/** A section of the passages that pass a filter, which is left out where there are none. */
export function Passages({ title, filter, marker }: Choice): VNode | null {
  const variables = { workspace: useWiki().workspace, ...filter };
  const list = useList(ExplorerPassagesDocument, variables, (data) => data.workspace?.passages, PAGING);
  if (!list.error && !list.value?.items.length) return null;
  return (
    <Section title={title} total={list.value?.totalCount} aside="newest first">
      <Rows list={list} noun={filter.kind ? title.toLowerCase() : "passages"} row={(item) => quoteOf(item, marker)} />
    </Section>
  );
}

export function WhoKnows({ page, title }: { page: string; title: string }): VNode | null {
  const variables = {
    workspace: useWiki().workspace,
    about: [page],
    role: "ANY" as const,
    subtype: "PERSON",
    first: 5,
  };
  const people = useQuery(ExplorerPeopleDocument, variables, (data) => data.workspace?.passages?.pages);
  if (!people.error && !people.value?.length) return null;
  return (
    <Section title={title} aside="most often first">
      {!people.value && <Pending of={people} />}
      <ul>
        {people.value?.map(({ page, count: times, latest: { date } }) => (
          <PageRow key={page.guid} page={page} aside={count(times, "passage") + (date ? `, last ${day(date)}` : "")} />
        ))}
      </ul>
    </Section>
  );
}
