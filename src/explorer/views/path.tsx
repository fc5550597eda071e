import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ExplorerPageDocument, type PageDotFragment } from "../../operations/generated/graphql.ts";
import { cache } from "../data/cache.ts";
import { useLoad, useQuery } from "../data/use-query.ts";
import { useScene } from "../graph/easel.ts";
import { between } from "../graph/scene.ts";
import { Link } from "../navigation/link.tsx";
import { refine } from "../navigation/visit.ts";
import { Heading } from "../parts/heading.tsx";
import { PageChoices, PageRow } from "../parts/page-row.tsx";
import { Relations } from "../parts/relation.tsx";
import { Section } from "../parts/section.tsx";
import { Notice } from "../states/notice.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { count } from "../words.ts";
import { findChain, MAX_HOPS, type Outcome } from "./find-chain.ts";
import { PathForm } from "./path-form.tsx";

interface Props {
  from: string;
  to: string;
  via: string[];
}

/** The first page is read first, so that an unclear name can only be the last one's. */
export function PathView({ from, ...rest }: Props): VNode {
  const start = useQuery(
    ExplorerPageDocument,
    { workspace: useWiki().workspace, page: from },
    (data) => data.workspace?.page,
  );
  return start.value ? <Path start={start.value} {...rest} /> : <Pending of={start} />;
}

function Path({ start, to, via }: Omit<Props, "from"> & { start: PageDotFragment }): VNode {
  const { workspace } = useWiki();
  const from = start.guid;
  // The address is rewritten below to name the chain, which asks for nothing new.
  const [queryKey] = useState(["path", workspace, from, to, via]);
  const found = useLoad<Outcome>({
    queryKey,
    async queryFn({ signal }) {
      const held = cache.getQueryData<Outcome>(queryKey);
      const outcome = await findChain({ workspace, from, to }, via, signal);
      // Reading the same chain again tells nothing new of how it was found.
      if (outcome.is !== "chain" || held?.is !== "chain" || outcome.isReplaced) return outcome;
      return { ...held, pages: outcome.pages, links: outcome.links };
    },
  });
  const outcome = found.value;
  const chain = outcome?.is === "chain" && outcome.pages.length > 1 ? outcome : undefined;

  useLayoutEffect(() => {
    const guids = chain?.pages.map(({ guid }) => guid);
    if (guids) refine({ workspace, to: guids.at(-1), via: guids.slice(1, -1) });
  }, [chain, workspace]);
  useScene(
    outcome && {
      shape: "chain",
      pages: chain?.pages ?? [start],
      links: chain?.links ?? [],
      caption: chain ? `A path of ${count(chain.pages.length - 1, "link")}` : "",
    },
  );

  if (!outcome) return <Pending of={found} />;
  const end = chain?.pages.at(-1);
  const name = outcome.is === "chain" ? (end ?? start).name : outcome.is === "no chain" ? outcome.end : to;
  return (
    <article>
      <Link to={{ page: from }} class="back">
        {start.name}
      </Link>
      <Heading>{end ? `${start.name} to ${end.name}` : `Path from ${start.name}`}</Heading>
      <PathForm from={from} typed={name} />
      <Found outcome={outcome} from={from} name={name} />
    </article>
  );
}

function Found({ outcome, from, name }: { outcome: Outcome; from: string; name: string }): VNode {
  if (outcome.is === "no chain") {
    return (
      <Notice tone="empty" title="No path found">
        <p>
          {outcome.isExhaustive
            ? `No chain of up to ${MAX_HOPS} links joins the two pages.`
            : "The search ran out of calls, so there may still be one."}
        </p>
      </Notice>
    );
  }
  if (outcome.is !== "chain") {
    return (
      <>
        {outcome.is === "unknown" && (
          <Notice tone="empty" title="No such page">
            <p>No page is called “{name}”. The name may be mistyped, or the page merged into another or deleted.</p>
          </Notice>
        )}
        {outcome.candidates.length > 0 && (
          <Section title={outcome.is === "unknown" ? "Pages with a similar name" : "Several pages have that name"}>
            <PageChoices pages={outcome.candidates} to={(to) => ({ page: from, to })} />
          </Section>
        )}
      </>
    );
  }
  const { pages, links, isExhaustive, isReplaced } = outcome;
  if (pages.length < 2) {
    return (
      <Notice tone="empty" title="That is the same page">
        <p>A path needs two different pages. Name another one to end at.</p>
      </Notice>
    );
  }
  return (
    <>
      {isReplaced && <p class="caution">The chain in this address no longer holds. This is a shortest one now.</p>}
      {!isExhaustive && <p class="caution">The search ran out of calls, so there may be a shorter path.</p>}
      <ol class="chain" aria-label="Path">
        {pages.map((page, at) => {
          const next = pages[at + 1];
          return (
            <Fragment key={page.guid}>
              <PageRow page={page} />
              {next && (
                <li class="step">
                  <Relations links={between(links, page.guid, next.guid)} ends={[page, next]} />
                </li>
              )}
            </Fragment>
          );
        })}
      </ol>
    </>
  );
}
