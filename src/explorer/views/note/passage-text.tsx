import type { ComponentChild, VNode } from "preact";
import type { NotePassageFragment, PageNamesFragment } from "../../../operations/generated/graphql.ts";
import { Link } from "../../navigation/link.tsx";
import type { Marker, Span } from "../../parts/marked.tsx";
import { Marked, namesMarker, wrap } from "../../parts/marked.tsx";
import { isWebUrl } from "../../words.ts";

interface Props {
  passage: NotePassageFragment;
  /** The part of its text to show. */
  range: Span;
  marker: Marker;
}

/** Some of a passage's text, with its code, its links and the pages that it names. */
export function PassageText({ passage: { text, layout, pages }, range, marker }: Props): VNode {
  const marked = (part: string): VNode => <Marked text={part} marker={marker} />;
  const linked = (part: string): ComponentChild =>
    wrap(part, namesMarker(pages.flatMap(namesOf))(part), (name) => pageLink(name), marked);

  function pageLink(name: string): VNode {
    const page = pages.find((one) => namesOf(one).some((own) => own.toLowerCase() === name.toLowerCase()));
    return page ? <Link to={{ page: page.guid }}>{marked(name)}</Link> : marked(name);
  }

  const parts: ComponentChild[] = [];
  let at = range.start;
  for (const { kind, start, end, url } of layout?.spans.toSorted((a, b) => a.start - b.start) ?? []) {
    if (start < at || end > range.end || !(kind === "CODE" || isWebUrl(url))) continue;
    const inside = marked(text.slice(start, end));
    parts.push(linked(text.slice(at, start)), url ? <WebLink url={url}>{inside}</WebLink> : <code>{inside}</code>);
    at = end;
  }
  return <>{[...parts, linked(text.slice(at, range.end))]}</>;
}

export function WebLink({ url, children }: { url: string; children: ComponentChild }): VNode {
  return (
    <a class="web" href={url} title={url} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

export function namesOf({ name, aliases }: PageNamesFragment): string[] {
  return [name, ...(aliases ?? [])];
}
