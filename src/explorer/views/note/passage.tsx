import type { VNode } from "preact";
import type { NotePassageFragment } from "../../../operations/generated/graphql.ts";
import { Link } from "../../navigation/link.tsx";
import type { Marker } from "../../parts/marked.tsx";
import { namesMarker } from "../../parts/marked.tsx";
import { Badge } from "../../parts/quote.tsx";
import { titleOf } from "../../words.ts";
import { namesOf, PassageText } from "./passage-text.tsx";

interface Props {
  passage: NotePassageFragment;
  /** That of its note. */
  title?: string | null;
  marker: Marker;
  isSought: boolean;
}

/** Deeper items would leave no room on a phone. */
const MOST_INDENTS = 5;

/** Properties that the note's view has at its top already, as it has the title. */
const SHOWN_ABOVE = /^(?:date: \d{4}-\d\d-\d\d$|participants:|attendees:)/i;

const LABEL_END = / ?[:：–—-]? ?$/;

/** One passage of a note as it was written, between any blocks of code beside it. */
export function Passage({ passage, title, marker, isSought }: Props): VNode {
  const { text, kind, headings, listDepth, layout } = passage;
  const isTitle = kind === "HEADING" && headings.length === 0 && title?.endsWith(text);
  const isShown = isSought || !(isTitle || (kind === "PROPERTY" && SHOWN_ABOVE.test(text)));
  const cells = layout?.spans.filter((span) => span.kind.endsWith("CELL")) ?? [];
  return (
    <>
      {layout?.codeAbove.map(codeBlock)}
      {isShown && (
        <li
          class={`passage ${kind.toLowerCase()} ${listDepth > 0 ? "listed" : ""}`}
          style={{ "--depth": Math.min(listDepth, MOST_INDENTS) }}
          aria-current={isSought ? "location" : undefined}
          tabIndex={isSought ? -1 : undefined}
        >
          {cells.length > 0 ? <Cells {...{ passage, cells, marker }} /> : <Prose {...{ passage, marker }} />}
        </li>
      )}
      {layout?.codeBelow.map(codeBlock)}
    </>
  );
}

function codeBlock(code: string): VNode {
  return (
    <li>
      <pre>{code}</pre>
    </li>
  );
}

type Spans = NonNullable<NotePassageFragment["layout"]>["spans"];

/** A table's row. Its cells share the width equally, so that those of neighbouring rows line up. */
function Cells({ passage, cells, marker }: Pick<Props, "passage" | "marker"> & { cells: Spans }): VNode {
  return (
    <div class="cells">
      {cells.map((cell, at) => (
        <p key={cell.start} class={cell.kind.toLowerCase()}>
          {at === 0 && passage.kind !== "PROPERTY" && <Badge {...passage} />}
          <PassageText passage={passage} range={cell} marker={marker} />
        </p>
      ))}
    </div>
  );
}

function Prose({ passage, marker }: Pick<Props, "passage" | "marker">): VNode {
  const { text, kind, headings, speaker, speakerName, pages, layout } = passage;
  const label = passage.speakerLabel ?? "";
  // A link may have words of its own, which are none of the page's names.
  const unnamed = pages.filter((page) => page.guid !== speaker?.guid && namesMarker(namesOf(page))(text).length === 0);
  const Tag = kind !== "HEADING" ? "p" : headings.length < 2 ? "h2" : "h3";
  return (
    <Tag data-number={layout?.number}>
      {kind !== "HEADING" && kind !== "PROPERTY" && <Badge {...passage} />}
      {speaker ? (
        <Link to={{ page: speaker.guid }} class="speaker">
          {shownLabel(label, speaker.name, speaker.aliases)}
        </Link>
      ) : (
        speakerName && <span class="speaker">{shownLabel(label, speakerName)}</span>
      )}
      <PassageText passage={passage} range={{ start: label.length, end: text.length }} marker={marker} />
      {unnamed.map(({ guid, name }) => (
        <Link key={guid} to={{ page: guid }} class="also">
          {name}
        </Link>
      ))}
      {passage.closedBy && (
        <Link to={{ note: passage.closedBy.note.noteId, at: passage.closedBy.id }} class="also">
          ticked off in {titleOf(passage.closedBy.note)}
        </Link>
      )}
    </Tag>
  );
}

/** The label as it was written. Initials or a handle get the name beside them, and a passage with no label gets the name. */
function shownLabel(label: string, name: string, aliases?: string[] | null): string {
  const own = [name, ...(aliases ?? [])].flatMap(wordsOf);
  if (wordsOf(label).some((word) => own.includes(word))) return label;
  return label ? label.replace(LABEL_END, (end) => ` (${name})${end}`) : `${name}: `;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
}
