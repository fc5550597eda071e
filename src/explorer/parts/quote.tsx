import type { VNode } from "preact";
import type { NoteTitleFragment, PassageQuoteFragment, WikiPassageKind } from "../../operations/generated/graphql.ts";
import { Link } from "../navigation/link.tsx";
import { day, titleOf } from "../words.ts";
import { Marked, type Marker } from "./marked.tsx";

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
      <p>
        <Link to={{ note: note.noteId, at }}>
          {by && !text.startsWith(by) && `${by} · `}
          {titleOf(note)}
          {under && <Marked text={` › ${under}`} marker={marker} />}
        </Link>
        {date && <time dateTime={date}>{day(date)}</time>}
      </p>
    </li>
  );
}

export function quoteOf({ id, excerpt, headings, ...rest }: PassageQuoteFragment, marker: Marker, by?: string): VNode {
  // A search also matches headings, so the one that it matched is shown, or else the nearest.
  const others = headings.filter((heading) => !rest.note.title?.includes(heading));
  const under = others.findLast((heading) => marker(heading).length > 0) ?? others.at(-1);
  return <Quote key={id} {...rest} at={id} text={excerpt} under={under} by={by} marker={marker} />;
}

export function Badge({ kind }: { kind?: WikiPassageKind }): VNode | null {
  return kind && BADGES[kind] ? <span class={`badge ${kind.toLowerCase()}`}>{BADGES[kind]}</span> : null;
}
