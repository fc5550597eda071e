import type { VNode } from "preact";
import { ExplorerSearchDocument } from "../../operations/generated/graphql.ts";
import { query, required } from "../data/client.ts";
import { useResource } from "../data/use-resource.ts";
import type { Place } from "../navigation/place.ts";
import { useKept } from "../navigation/visit.ts";
import { BackToOverview, Heading } from "../parts/heading.tsx";
import { hasWords, namesMarker } from "../parts/marked.tsx";
import { PageChoices } from "../parts/page-row.tsx";
import { Section } from "../parts/section.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { boundsOf } from "../periods.ts";
import { Notice } from "../states/notice.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { Filters, KINDS } from "./filters.tsx";
import { Drawn, Said } from "./said.tsx";

const MOST_HITS = 20;
/** What was said comes below the pages, and should be in view too. */
const HITS_AT_FIRST = 3;

/** One search over the names of pages and what was said. A filter leaves only the latter. */
export function SearchView(place: Place & { q: string }): VNode {
  const { stats, isFolder, workspace } = useWiki();
  const q = place.q.trim();
  const kind = isFolder ? KINDS.find(({ value }) => value === place.kind) : undefined;
  const filters = { kind: kind?.value, speaker: isFolder ? place.speaker : undefined, ...boundsOf(place) };
  const isFiltered = Boolean(stats) && Object.values(filters).some(Boolean);
  // Quotes and stars are for what was said. Tiro would look for them in names.
  const keyword = isFiltered ? "" : q.replace(/["“”*]/g, " ").trim();
  const [isOpen, setIsOpen] = useKept("all hits", !stats);

  const hits = useResource(["pages", keyword], {
    async load(signal) {
      if (!keyword) return [];
      // One more than is shown tells whether any were left out.
      const reply = await query(ExplorerSearchDocument, { workspace, keyword, first: MOST_HITS + 1 }, signal);
      return required(reply, (data) => data.workspace?.search).map(({ page }) => page);
    },
  });
  const all = hits.value ?? [];
  const pages = all.slice(0, isOpen ? MOST_HITS : HITS_AT_FIRST);
  const hasPassages = Boolean(stats) && (hasWords(q) || isFiltered);

  return (
    <article>
      <BackToOverview />
      <Heading>{q ? `Search: ${q}` : (kind?.label ?? "Search")}</Heading>
      {stats && <Filters place={place} />}
      {!q && !isFiltered && (
        <Notice tone="empty" title="Nothing to search for">
          <p>Type a name, or some words that were said{stats && ", or choose a filter"}.</p>
        </Notice>
      )}
      {keyword && (
        <Section title="Pages" aside={pages.length === MOST_HITS && all.length > MOST_HITS && `the best ${MOST_HITS}`}>
          {!hits.value && <Pending of={hits} />}
          {hits.value?.length === 0 && <p class="muted">No page has such a name.</p>}
          <PageChoices pages={pages} marker={namesMarker(q.split(/\s+/))} />
          {all.length > HITS_AT_FIRST && (
            <button type="button" class="more" onClick={() => setIsOpen(!isOpen)}>
              {isOpen ? "Fewer pages" : "More pages"}
            </button>
          )}
        </Section>
      )}
      <SyncCard needs="Searching what was said needs" />
      {hasPassages ? <Said q={q} filters={filters} hits={pages} /> : <Drawn pages={pages} />}
    </article>
  );
}
