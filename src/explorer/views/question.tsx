import type { VNode } from "preact";
import {
  ExplorerAskDocument,
  type ExplorerAskQuery,
  type PageDotFragment,
} from "../../operations/generated/graphql.ts";
import { POLL_MS, whileSyncing } from "../data/cache.ts";
import { useQuery } from "../data/use-query.ts";
import { useScatter } from "../graph/use-scatter.ts";
import { Caveats } from "../parts/caveats.tsx";
import { Excerpt } from "../parts/excerpt.tsx";
import { BackToOverview, Heading } from "../parts/heading.tsx";
import { questionMarker } from "../parts/marked.tsx";
import { Section } from "../parts/section.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { PageHits, usePageHits } from "./page-hits.tsx";
import { Drawn } from "./said.tsx";
import { SearchModes } from "./search-modes.tsx";

interface Props {
  question: string;
  /** Every wiki that the reader reaches is asked, and not only the open one. */
  isOfAll: boolean;
}

/** A text of more words is no page's name. */
const LONGEST_NAME = 5;

/** What the notes have to say to a question, after any pages that it is the name of. */
export function QuestionView({ question, isOfAll }: Props): VNode {
  const { stats } = useWiki();
  const canAsk = isOfAll || Boolean(stats);
  const hits = usePageHits(question.split(/\s+/).length <= LONGEST_NAME ? question : "");
  return (
    <article>
      <BackToOverview />
      <Heading>{question}</Heading>
      <SearchModes text={question} />
      {!isOfAll && <SyncCard needs="Answering a question needs" />}
      {hits.keyword && (hits.pages.length > 0 || !canAsk) && <PageHits {...hits} />}
      {canAsk ? <Evidence question={question} isOfAll={isOfAll} hits={hits.pages} /> : <Drawn pages={hits.pages} />}
    </article>
  );
}

function Evidence({ question, isOfAll, hits }: Props & { hits: PageDotFragment[] }): VNode {
  const { workspace } = useWiki();
  const variables = { question, workspaces: isOfAll ? undefined : [workspace] };
  const evidence = useQuery(ExplorerAskDocument, variables, (data: ExplorerAskQuery) => data.wikiAsk, {
    refetchInterval: whileSyncing,
    // Only the open wiki tells of its changes.
    staleTime: isOfAll ? POLL_MS : Infinity,
  });
  const { excerpts, pages, caveats } = evidence.value ?? {};
  useScatter(evidence.error ? hits : pages && [...hits, ...pages.filter((page) => page.workspaceGuid === workspace)]);
  if (!excerpts) return <Pending of={evidence} />;

  const marker = questionMarker(question);
  return (
    <Section title="What was said" aside="best match first">
      <Caveats of={caveats} />
      {excerpts.length === 0 && <p class="muted">Nothing that was found bears on this. Try other words.</p>}
      <ul>
        {excerpts.map((excerpt) => (
          <Excerpt key={excerpt.best.id} excerpt={excerpt} marker={marker} namesWiki={isOfAll} />
        ))}
      </ul>
    </Section>
  );
}
