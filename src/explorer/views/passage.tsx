import type { VNode } from "preact";
import type { PageNamesFragment, WikiPassageKind } from "../../operations/generated/graphql.ts";
import { Link } from "../navigation/link.tsx";
import type { Marker } from "../parts/marked.tsx";
import { Marked, namesMarker, wrap } from "../parts/marked.tsx";
import { Badge } from "../parts/quote.tsx";

interface Props {
  text: string;
  kind: WikiPassageKind;
  headings: string[];
  listDepth: number;
  speaker?: PageNamesFragment | null;
  speakerLabel?: string | null;
  pages: PageNamesFragment[];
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

/** One passage of a note, with each page that it names as a link. */
export function Passage(props: Props): VNode | null {
  const { text, kind, headings, listDepth, speaker, pages, title, marker, isSought } = props;
  const isTitle = kind === "HEADING" && headings.length === 0 && title?.endsWith(text);
  if (!isSought && (isTitle || (kind === "PROPERTY" && SHOWN_ABOVE.test(text)))) return null;

  const label = props.speakerLabel ?? "";
  const rest = text.slice(label.length);
  const marked = (part: string): VNode => <Marked text={part} marker={marker} />;
  const linked = new Set<PageNamesFragment>();
  const parts = wrap(
    rest,
    namesMarker(pages.flatMap(namesOf))(rest),
    (name) => {
      const page = pages.find((one) => namesOf(one).some((own) => own.toLowerCase() === name.toLowerCase()));
      if (page) linked.add(page);
      return page ? <Link to={{ page: page.guid }}>{marked(name)}</Link> : marked(name);
    },
    marked,
  );
  // A link may have words of its own, which are none of the page's names.
  const others = pages.filter((page) => !linked.has(page) && page.guid !== speaker?.guid);
  const Tag = kind !== "HEADING" ? "p" : headings.length < 2 ? "h2" : "h3";

  return (
    <li
      class={`passage ${kind.toLowerCase()} ${listDepth > 0 ? "listed" : ""}`}
      style={{ "--depth": Math.min(listDepth, MOST_INDENTS) }}
      aria-current={isSought ? "location" : undefined}
      tabIndex={isSought ? -1 : undefined}
    >
      <Tag>
        {kind !== "HEADING" && kind !== "PROPERTY" && <Badge kind={kind} />}
        {speaker && (
          <Link to={{ page: speaker.guid }} class="speaker">
            {shownLabel(label, speaker)}
          </Link>
        )}
        {parts}
        {others.map(({ guid, name }) => (
          <Link key={guid} to={{ page: guid }} class="also">
            {name}
          </Link>
        ))}
      </Tag>
    </li>
  );
}

/** The label as it was written. Initials or a handle get the name beside them, and a passage with no label gets the name. */
function shownLabel(label: string, speaker: PageNamesFragment): string {
  const own = namesOf(speaker).flatMap(wordsOf);
  if (wordsOf(label).some((word) => own.includes(word))) return label;
  return label ? label.replace(LABEL_END, (end) => ` (${speaker.name})${end}`) : `${speaker.name}: `;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
}

function namesOf({ name, aliases }: PageNamesFragment): string[] {
  return [name, ...(aliases ?? [])];
}
