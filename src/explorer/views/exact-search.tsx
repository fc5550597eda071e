import type { VNode } from "preact";
import type { Place } from "../navigation/place.ts";
import { BackToOverview, Heading } from "../parts/heading.tsx";
import { hasWords } from "../parts/marked.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { boundsOf } from "../periods.ts";
import { Notice } from "../states/notice.tsx";
import { useWiki } from "../wiki.ts";
import { Filters, KINDS } from "./filters.tsx";
import { PageHits, usePageHits } from "./page-hits.tsx";
import { Drawn, Said } from "./said.tsx";
import { SearchModes } from "./search-modes.tsx";

/** The pages with such a name, and the passages that have every word. A filter leaves only the latter. */
export function ExactSearchView(place: Place & { q: string }): VNode {
  const { stats } = useWiki();
  const q = place.q.trim();
  const kind = KINDS.find(({ value }) => value === place.kind);
  const filters = { kind: kind?.value, speaker: place.speaker, ...boundsOf(place) };
  const isFiltered = Boolean(stats) && Object.values(filters).some(Boolean);
  // Quotes and stars are for what was said. Tiro would look for them in names.
  const hits = usePageHits(isFiltered ? "" : q.replace(/["“”*]/g, " ").trim());
  const hasPassages = Boolean(stats) && (hasWords(q) || isFiltered);

  return (
    <article>
      <BackToOverview />
      <Heading>{q ? `Search: ${q}` : (kind?.label ?? "Search")}</Heading>
      {q && <SearchModes text={q} />}
      {stats && <Filters place={place} />}
      {!q && !isFiltered && (
        <Notice tone="empty" title="Nothing to search for">
          <p>Type a question, a name, or some words that were said{stats && ", or choose a filter"}.</p>
        </Notice>
      )}
      {hits.keyword && <PageHits {...hits} />}
      <SyncCard needs="Searching what was said needs" />
      {hasPassages ? (
        <Said
          title="What was said"
          empty="Nothing that was said matches. Try fewer words, or fewer filters."
          q={q}
          filters={filters}
          hits={hits.pages}
        />
      ) : (
        <Drawn pages={hits.pages} />
      )}
    </article>
  );
}
