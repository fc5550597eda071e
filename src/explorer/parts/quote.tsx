import type { VNode } from "preact";
import type { NoteTitleFragment, PassageQuoteFragment, WikiPassageKind } from "../../operations/generated/graphql.ts";
import { Link } from "../navigation/link.tsx";
import { nameOfDay, titleOf } from "../words.ts";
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
  isInferred?: boolean;
  owners?: string[];
  day?: string | null;
  /** The heading that it stands under. */
  under?: string;
  /** Who said it, where the text may give only their initials. */
  speakerName?: string | null;
  marker: Marker;
}

/** Something that was said, which leads to its place in its note. */
export function Quote({ text, note, at, kind, isInferred, owners, day, under, speakerName, marker }: Props): VNode {
  return (
    <li class="quote">
      <Badge kind={kind} isInferred={isInferred} />
      <blockquote>
        <Marked text={text} marker={marker} />
      </blockquote>
      <Owners names={owners} />
      <p class="source">
        <Link to={{ note: note.noteId, at, mark: markedIn(text, marker) }}>
          {speakerName && !text.startsWith(speakerName) && `${speakerName} · `}
          {titleOf(note)}
          {under && <Marked text={` › ${under}`} marker={marker} />}
        </Link>
        <Day of={day} />
      </p>
    </li>
  );
}

export function quoteOf({ id, excerpt, headings, ...rest }: PassageQuoteFragment, marker: Marker): VNode {
  const under = headingOf(headings, rest.note, marker);
  return <Quote key={id} {...rest} at={id} text={excerpt} under={under} marker={marker} />;
}

/** A search also matches headings, so this is the one that it matched, or else the nearest. */
export function headingOf(headings: string[], note: NoteTitleFragment, marker: Marker): string | undefined {
  const others = headings.filter((heading) => !note.title?.includes(heading));
  return others.findLast((heading) => marker(heading).length > 0) ?? others.at(-1);
}

export function Day({ of }: { of?: string | null }): VNode {
  return of ? <time dateTime={of}>{nameOfDay(of)}</time> : <span class="undated">undated</span>;
}

export function Badge({ kind, isInferred }: { kind?: WikiPassageKind; isInferred?: boolean }): VNode | null {
  if (!kind || !BADGES[kind]) return null;
  return (
    <span
      class={`badge ${kind.toLowerCase()} ${isInferred ? "inferred" : ""}`}
      title={isInferred ? "Inferred from its wording. The note does not label it so." : undefined}
    >
      {BADGES[kind]}
      {isInferred && ", inferred"}
    </span>
  );
}

export function Owners({ names = [] }: { names?: string[] }): VNode | null {
  return names.length > 0 ? <span class="owners">{names.join(", ")}</span> : null;
}
