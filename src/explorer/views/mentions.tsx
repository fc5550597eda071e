// The sections of a page that show what was said about it.

import type { VNode } from "preact";
import {
  ExplorerMentionsDocument,
  ExplorerPassagesDocument,
  ExplorerPeopleDocument,
  type WikiPassageKind,
} from "../../operations/generated/graphql.ts";
import { useList } from "../data/use-list.ts";
import { useQuery } from "../data/use-query.ts";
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

/** The paragraphs that name a page. Days cut down the same list, so that its count keeps its meaning. */
export function Mentions({ page, marker, days }: About & { days: Days }): VNode {
  const { workspace, isFolder } = useWiki();
  const variables = { workspace, page, isFolder, ...boundsOf(days) };
  const list = useList(ExplorerMentionsDocument, variables, (data) => data.workspace?.page?.mentions, PAGING);
  const isCut = Boolean(days.since || days.until);
  return (
    <Section
      title="Mentions"
      total={list.value?.totalCount}
      aside={isCut ? <ChosenDays days={days} /> : "paragraphs that name it, newest first"}
    >
      <Rows
        list={list}
        noun="mentions"
        empty={isCut ? "No mentions in those days." : undefined}
        row={({ guid, text, note, passage, createdAt }) => (
          <Quote
            key={guid}
            {...{ text, note, marker }}
            at={passage?.id}
            kind={passage?.kind}
            // An undated file's mentions are stamped with the file's time, which is no date.
            date={isFolder ? passage?.date : createdAt}
          />
        )}
      />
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
