import type { VNode } from "preact";
import { ExplorerLinksDocument, type PageDotFragment } from "../../operations/generated/graphql.ts";
import { useList } from "../data/use-list.ts";
import { useRoom, useScene } from "../graph/easel.ts";
import { useKept } from "../navigation/visit.ts";
import { PageRow } from "../parts/page-row.tsx";
import { Relations } from "../parts/relation.tsx";
import { Rows, Section } from "../parts/section.tsx";
import { useWiki } from "../wiki.ts";
import { count } from "../words.ts";

/** A page's neighbours. The list grows, while the graph turns to those last loaded, as many as it has room for. */
export function Links({ page }: { page: PageDotFragment }): VNode {
  const room = useRoom().star;
  const variables = { workspace: useWiki().workspace, page: page.guid };
  const paging = { first: room, step: room };
  const list = useList(ExplorerLinksDocument, variables, (data) => data.workspace?.page?.neighbors, paging);
  const { items = [], totalCount, nextCursor } = list.value ?? {};

  const [wanted, setWanted] = useKept("first drawn", 0);
  const start = wanted < items.length ? wanted : Math.max(0, items.length - room);
  const drawn = items.slice(start, start + room);
  const end = start + drawn.length;
  function more(): void {
    setWanted(items.length);
    list.more();
  }

  const total = count(totalCount ?? items.length, "linked page");
  const isAll = start === 0 && end === items.length && !nextCursor;
  useScene(
    (list.value || Boolean(list.error)) && {
      shape: "star",
      part: start,
      pages: [page, ...drawn.flatMap(({ node }) => (node && node.guid !== page.guid ? [node] : []))],
      links: drawn.flatMap(({ links }) => links),
      caption: !list.value ? "" : isAll ? total : `${start + 1}–${end} of ${total}`,
      previous: start > 0 ? () => setWanted(Math.max(0, start - room)) : undefined,
      next: end < items.length ? () => setWanted(end) : nextCursor ? more : undefined,
    },
  );

  return (
    <Section title="Links" total={totalCount} aside="most mentioned first">
      <Rows
        list={{ ...list, more }}
        noun="links"
        row={({ node, links }) =>
          node ? (
            <PageRow key={node.guid} page={node}>
              <Relations links={links} ends={[page, node]} />
            </PageRow>
          ) : (
            <li key={links[0]?.guid} class="row muted">
              A page that could not be loaded
            </li>
          )
        }
      />
    </Section>
  );
}
