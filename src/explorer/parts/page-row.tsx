import type { ComponentChildren, VNode } from "preact";
import type { PageCardFragment, PageDotFragment } from "../../operations/generated/graphql.ts";
import { colourOf, isInferred, kindOf } from "../kinds.ts";
import { Link } from "../navigation/link.tsx";
import type { Place } from "../navigation/place.ts";
import { count } from "../words.ts";
import { Marked, type Marker } from "./marked.tsx";

interface Props {
  page: PageDotFragment & Partial<PageCardFragment>;
  /** At the end of the line. By default, the page's kind. */
  aside?: ComponentChildren;
  /** Below the name. By default, the page's description. */
  children?: ComponentChildren;
  to?: Place;
  marker?: Marker;
}

export function PageRow({
  page,
  aside = kindOf(page) + (isInferred(page) ? ", inferred" : ""),
  children,
  to = { page: page.guid },
  marker,
}: Props): VNode {
  return (
    <li class="row">
      <Swatch kind={kindOf(page)} />
      <Link to={to} class="name">
        <Marked text={page.name} marker={marker} />
      </Link>
      <span class="aside">{aside}</span>
      {children ?? (page.description && <p class="summary">{page.description}</p>)}
    </li>
  );
}

/** Pages to choose from. Those that share a name show their file, or on Tiro their count of mentions. */
export function PageChoices({
  pages,
  to,
  marker,
}: {
  pages: PageCardFragment[];
  to?(guid: string): Place;
  marker?: Marker;
}): VNode {
  function asideOf(page: PageCardFragment): string | undefined {
    if (!pages.some((other) => other !== page && other.name.toLowerCase() === page.name.toLowerCase())) return;
    return page.note?.path ?? `${kindOf(page)}, ${count(page.mentionCount ?? 0, "mention")}`;
  }
  return (
    <ul>
      {pages.map((page) => (
        <PageRow key={page.guid} page={page} aside={asideOf(page)} to={to?.(page.guid)} marker={marker} />
      ))}
    </ul>
  );
}

export function Swatch({ kind }: { kind: string }): VNode {
  return <span class="swatch" style={{ background: `var(--${colourOf(kind)})` }} title={kind} aria-hidden="true" />;
}
