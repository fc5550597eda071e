import type { VNode } from "preact";
import { ExplorerPageGuidsDocument } from "../../operations/generated/graphql.ts";
import { query, required } from "../data/client.ts";
import { useLoad } from "../data/use-query.ts";
import { useRoom, useScene } from "../graph/easel.ts";
import { PageRow } from "../parts/page-row.tsx";
import { Section } from "../parts/section.tsx";
import { useWiki } from "../wiki.ts";
import { count, share } from "../words.ts";

/** Tiro gives no total, and counting takes a call for every 200 pages. */
const MOST_COUNTED = 3000;

/** The most prominent pages, in the graph and as a list, which is how the keyboard reaches them. */
export function Overview(): VNode | null {
  const { overview } = useWiki();
  const all = overview.pages.toSorted((a, b) => (b.mentionCount ?? 0) - (a.mentionCount ?? 0));
  const pages = all.slice(0, useRoom().scatter);
  const total = usePageCount();
  const caption =
    total === Infinity
      ? `${pages.length} of over ${count(MOST_COUNTED, "page")}`
      : total === undefined
        ? `The top ${pages.length} pages`
        : share(pages.length, total, "page");
  useScene({ shape: "scatter", pages, links: overview.links, caption });

  if (all.length === 0) return null;
  return (
    <Section title="Most mentioned">
      <ul>
        {all.map((page) => (
          <PageRow
            key={page.guid}
            page={page}
            aside={page.mentionCount != null && count(page.mentionCount, "mention")}
          />
        ))}
      </ul>
    </Section>
  );
}

/** Infinity where there are too many to count. */
function usePageCount(): number | undefined {
  const { workspace, overview, sync } = useWiki();
  const known = overview.truncated ? sync.pagesTotal : overview.pages.length;
  const counted = useLoad<number>({
    queryKey: ["page count", workspace],
    enabled: known == null,
    // A change to the wiki is not worth the calls.
    staleTime: "static",
    async queryFn({ signal }) {
      let after: string | null | undefined;
      for (let total = 0; total < MOST_COUNTED; ) {
        const reply = await query(ExplorerPageGuidsDocument, { workspace, first: 200, after }, signal);
        const { items, nextCursor } = required(reply, (data) => data.workspace?.pages);
        total += items.length;
        after = nextCursor;
        if (!after) return total;
      }
      return Infinity;
    },
  });
  return known ?? counted.value;
}
