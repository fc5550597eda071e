// The sections of a page that show what was said about it.

import type { ComponentChildren, VNode } from "preact";
import { isWikiError } from "../../errors.ts";
import {
  ExplorerMentionsDocument,
  ExplorerPassagesDocument,
  ExplorerPeopleDocument,
  type WikiPageRole,
} from "../../operations/generated/graphql.ts";
import { useList } from "../data/use-list.ts";
import { useQuery } from "../data/use-query.ts";
import { Link } from "../navigation/link.tsx";
import type { Marker } from "../parts/marked.tsx";
import { Meetings } from "../parts/meetings.tsx";
import { PageRow } from "../parts/page-row.tsx";
import { Quote, quoteOf } from "../parts/quote.tsx";
import { Rows, Section } from "../parts/section.tsx";
import { ChosenDays, Timeline } from "../parts/timeline.tsx";
import { boundsOf, type Days, isCut } from "../periods.ts";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { count, nameOfDay } from "../words.ts";
import type { PassageFilter } from "./said.tsx";

interface About {
  /** Its guid. */
  page: string;
  marker: Marker;
  days: Days;
}

const PAGING = { first: 3, step: 20 };

/** The latest decision, each meeting where it came up, what is still to do, and who spoke on it. */
export function TopicStory({ page, marker, days }: About): VNode {
  const about = [page];
  const aside = isCut(days) ? <ChosenDays days={days} /> : undefined;
  return (
    <>
      <Passages title="Decisions" filter={{ about, kind: "DECISION" }} marker={marker} first={1} />
      <Timeline title="Timeline" about={page} days={days} />
      <Meetings
        title="Where it came up"
        choice={{ about, withSaid: true, each: 20 }}
        first={3}
        {...{ days, aside, marker }}
      />
      <Passages title="Open tasks" filter={{ about, kind: "OPEN_TASK" }} marker={marker} />
      <People
        title="Who spoke on it"
        page={page}
        as="SPEAKER"
        otherwise={<People title="Who knows about it" page={page} as="ANY" />}
      />
    </>
  );
}

export function PersonStory({ page, marker, days }: About): VNode {
  const all = <Link to={{ view: "tasks", owner: page }}>Open as a list</Link>;
  return (
    <>
      <Passages title="Open tasks" filter={{ owner: page, kind: "OPEN_TASK" }} marker={marker} aside={all} />
      <Timeline title="Timeline" about={page} days={days} />
      <Passages title="What they said" filter={{ speaker: page, ...boundsOf(days) }} marker={marker} />
      <Meetings title="Their meetings" choice={{ participant: page }} days={days} first={3} />
      <Passages title="Decisions" filter={{ about: [page], kind: "DECISION" }} marker={marker} />
      <People title="Who comes up with them" page={page} as="ANY" />
    </>
  );
}

/** The paragraphs that name a page. Days cut down the same list, so that its count keeps its meaning. */
export function Mentions({ page, marker, days }: About): VNode {
  const { workspace, isWhole } = useWiki();
  const variables = { workspace, page, isWhole, ...boundsOf(days) };
  const list = useList(ExplorerMentionsDocument, variables, (data) => data.workspace?.page?.mentions, PAGING);
  return (
    <Section
      title="Mentions"
      total={list.value?.totalCount}
      aside={isCut(days) ? <ChosenDays days={days} /> : "paragraphs that name it, newest first"}
    >
      <Rows
        list={list}
        noun="mentions"
        empty={isCut(days) ? "No mentions in those days." : undefined}
        row={({ guid, text, note, passage, date }) => (
          <Quote
            key={guid}
            {...{ text, note, marker }}
            at={passage?.id}
            kind={passage?.kind}
            isInferred={passage?.isInferred}
            day={passage?.day ?? date}
          />
        )}
      />
    </Section>
  );
}

interface Choice {
  title: string;
  filter: PassageFilter;
  marker: Marker;
  /** How many are listed at first. */
  first?: number;
  aside?: ComponentChildren;
}

/** A section of the passages that pass a filter. It is left out where there are none, or the source has no such thing. */
function Passages({ title, filter, marker, first = 3, aside = "latest first" }: Choice): VNode | null {
  const variables = { workspace: useWiki().workspace, ...filter };
  const list = useList(ExplorerPassagesDocument, variables, (data) => data.workspace?.passages, { ...PAGING, first });
  if (!isFailure(list.error) && !list.value?.items.length) return null;
  return (
    <Section title={title} total={list.value?.totalCount} aside={aside}>
      <Rows list={list} noun={filter.kind ? title.toLowerCase() : "passages"} row={(item) => quoteOf(item, marker)} />
    </Section>
  );
}

interface PeopleProps {
  title: string;
  /** The guid of the page that the passages are about. */
  page: string;
  as: WikiPageRole;
  /** What to show where there are none. */
  otherwise?: VNode;
}

function People({ title, page, as: role, otherwise }: PeopleProps): VNode | null {
  const variables = { workspace: useWiki().workspace, about: [page], role, subtype: "PERSON", first: 5 };
  const people = useQuery(ExplorerPeopleDocument, variables, (data) => data.workspace?.passages?.pages);
  if (!people.value && !people.error) return null;
  if (!people.value?.length && !isFailure(people.error)) return otherwise ?? null;
  return (
    <Section title={title} aside="most often first">
      {!people.value && <Pending of={people} />}
      <ul>
        {people.value?.map(({ page, count: times, latest: { day } }) => (
          <PageRow
            key={page.guid}
            page={page}
            aside={count(times, "passage") + (day ? `, last ${nameOfDay(day)}` : "")}
          />
        ))}
      </ul>
    </Section>
  );
}

/** A source refuses a filter that it has no data for, which is not worth telling. */
function isFailure(error: unknown): boolean {
  return error !== undefined && !isWikiError(error, "BAD_USER_INPUT");
}
