import type { ComponentChildren, VNode } from "preact";
import {
  ExplorerMeetingsDocument,
  type ExplorerMeetingsQueryVariables,
  type MeetingCardFragment,
  type PassageLinesFragment,
} from "../../operations/generated/graphql.ts";
import { useList } from "../data/use-list.ts";
import { Link } from "../navigation/link.tsx";
import type { Days } from "../periods.ts";
import { boundsOf, isCut } from "../periods.ts";
import { useWiki } from "../wiki.ts";
import { count, titleOf } from "../words.ts";
import type { Marker } from "./marked.tsx";
import { Marked, markedIn } from "./marked.tsx";
import { Badge, Day, Owners } from "./quote.tsx";
import { Rows, Section } from "./section.tsx";

type Choice = Pick<
  ExplorerMeetingsQueryVariables,
  "about" | "participant" | "withDecisions" | "withTasks" | "withSaid" | "each"
>;

interface Props {
  title: string;
  /** Which meetings, and what to show of each. */
  choice: Choice;
  days?: Days;
  /** How many are listed at first. */
  first: number;
  aside?: ComponentChildren;
  marker?: Marker;
}

const STEP = 10;
/** Of what was said about a page in one meeting. */
const MOST_SAID = 2;

/** Meetings, newest first. Where there are none at all, it is left out. */
export function Meetings({ title, choice, days = {}, first, aside, marker }: Props): VNode | null {
  const variables = { workspace: useWiki().workspace, ...choice, ...boundsOf(days) };
  const list = useList(ExplorerMeetingsDocument, variables, (data) => data.workspace?.meetings, { first, step: STEP });
  if (list.value?.items.length === 0 && !isCut(days)) return null;
  return (
    <Section title={title} total={list.value?.totalCount} aside={aside ?? "newest first"}>
      <Rows
        list={list}
        noun="meetings"
        empty="No meetings in those days."
        row={(meeting) => <Meeting key={meeting.id} meeting={meeting} marker={marker} />}
      />
    </Section>
  );
}

function Meeting({ meeting, marker }: { meeting: MeetingCardFragment; marker?: Marker }): VNode {
  const { title, note, participants, pages, start, decisions, tasks, said } = meeting;
  const about = pages.length > 0 && `About ${pages.map(({ page }) => page.name).join(", ")}`;
  // One file may hold many meetings.
  const at = said || title !== note.title ? start?.nodes[0]?.id : undefined;
  return (
    <li class="meeting">
      <p class="source">
        <Link to={{ note: note.noteId, at }} class="name">
          {titleOf({ ...note, title })}
        </Link>
        <Day of={meeting.day} />
      </p>
      {!said && (
        <p class="summary">
          {[about, participants.length > 0 && count(participants.length, "participant")].filter(Boolean).join(" · ")}
        </p>
      )}
      {decisions && <Lines {...decisions} noun="decision" />}
      {tasks && <Lines {...tasks} noun="open task" />}
      {said && <Lines nodes={gistOf(said.nodes, marker)} noun="passage" marker={marker} />}
    </li>
  );
}

/** From the first prose that names the page. Where there is no prose, the heading or property that brought it up. */
function gistOf(said: PassageLinesFragment["nodes"], marker?: Marker): PassageLinesFragment["nodes"] {
  const prose = said.filter(({ kind }) => kind !== "HEADING" && kind !== "PROPERTY");
  if (prose.length === 0) return said.slice(0, 1);
  const start = Math.max(
    0,
    prose.findIndex(({ excerpt }) => marker?.(excerpt).length),
  );
  return prose.slice(start, start + MOST_SAID);
}

/** Passages of one meeting, each of which leads to its place there. */
function Lines({ nodes, totalCount, noun, marker }: PassageLinesFragment & { noun: string; marker?: Marker }): VNode {
  const left = (totalCount ?? 0) - nodes.length;
  return (
    <>
      {nodes.map(({ id, note, excerpt, owners, ...passage }) => (
        <Link key={id} to={{ note: note.noteId, at: id, mark: marker && markedIn(excerpt, marker) }} class="line">
          <Badge {...passage} />
          <Marked text={excerpt} marker={marker} />
          <Owners names={owners} />
        </Link>
      ))}
      {left > 0 && <p class="summary">and {count(left, `more ${noun}`)} in the note</p>}
    </>
  );
}
