import type { VNode } from "preact";
import type { NoteTitleFragment, PassageQuoteFragment, WikiPassageKind } from "../../operations/generated/graphql.ts";
import { Link } from "../navigation/link.tsx";
import { day, titleOf } from "../words.ts";
import { Marked, type Marker, markedIn } from "./marked.tsx";

const BADGES: Partial<Record<WikiPassageKind, string>> = {
  DECISION: "Decision",
  OPEN_TASK: "To do",
  DONE_TASK: "Done",
  HEADING: "Heading",
  PROPERTY: "Property",
};

interface Props {
  text: string;
  note: NoteTitleFragment;
  /** The passage's id. */
  at?: string;
  kind?: WikiPassageKind;
  date?: string | null;
  /** The heading that it stands under. */
  under?: string;
  /** Who said it, where the text may give only their initials. */
  by?: string;
  marker: Marker;
}

/** Something that was said, which leads to its place in its note. */
export function Quote({ text, note, at, kind, date, under, by, marker }: Props): VNode {
  return (
    <li class="quote">
      <Badge kind={kind} />
      <blockquote>
        <Marked text={text} marker={marker} />
      </blockquote>
      <p class="source">
        <Link to={{ note: note.noteId, at, mark: markedIn(text, marker) }}>
          {by && !text.startsWith(by) && `${by} · `}
          {titleOf(note)}
          {under && <Marked text={` › ${under}`} marker={marker} />}
        </Link>
        <Day of={date} />
      </p>
    </li>
  );
}

export function quoteOf({ id, excerpt, headings, ...rest }: PassageQuoteFragment, marker: Marker, by?: string): VNode {
  const under = headingOf(headings, rest.note, marker);
  return <Quote key={id} {...rest} at={id} text={excerpt} under={under} by={by} marker={marker} />;
}

/** A search also matches headings, so this is the one that it matched, or else the nearest. */
export function headingOf(headings: string[], note: NoteTitleFragment, marker: Marker): string | undefined {
  const others = headings.filter((heading) => !note.title?.includes(heading));
  return others.findLast((heading) => marker(heading).length > 0) ?? others.at(-1);
}

export function Day({ of }: { of?: string | null }): VNode {
  return of ? <time dateTime={of}>{day(of)}</time> : <span class="undated">undated</span>;
}

export function Badge({ kind }: { kind?: WikiPassageKind }): VNode | null {
  return kind && BADGES[kind] ? <span class={`badge ${kind.toLowerCase()}`}>{BADGES[kind]}</span> : null;
}
