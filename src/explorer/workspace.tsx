import type { VNode } from "preact";
import { useLive } from "./data/use-live.ts";
import { Stage } from "./graph/stage.tsx";
import { Link, LinksWithin } from "./navigation/link.tsx";
import { Panel } from "./navigation/panel.tsx";
import type { Place } from "./navigation/place.ts";
import { here } from "./navigation/visit.ts";
import { ALL_DAYS, isCut, isDay } from "./periods.ts";
import { Outage } from "./states/failure.tsx";
import { Notice } from "./states/notice.tsx";
import { Pending, Slowness } from "./states/pending.tsx";
import { useStore } from "./store.ts";
import { ClusterView } from "./views/cluster.tsx";
import { DigestView } from "./views/digest.tsx";
import { ExactSearchView } from "./views/exact-search.tsx";
import { HomeView } from "./views/home.tsx";
import { NoteView } from "./views/note/note.tsx";
import { PageView } from "./views/page.tsx";
import { PathView } from "./views/path.tsx";
import { QuestionView } from "./views/question.tsx";
import { TasksView } from "./views/tasks.tsx";
import { CurrentWiki, useOpenWiki } from "./wiki.ts";

/** One workspace: the view that the address names, beside its graph. */
export function Workspace({ workspace }: { workspace: string }): VNode {
  const { place, visit } = useStore(here);
  const wiki = useOpenWiki(workspace);
  const isLive = useLive(workspace);

  if (!wiki.value) {
    return (
      <main id="cover">
        <Slowness value="Tiro is slow to answer, or a large folder is still being read.">
          <Pending of={wiki} />
        </Slowness>
      </main>
    );
  }
  const isForReading = (place.q ?? place.ask ?? place.note ?? place.view) !== undefined;
  return (
    <CurrentWiki value={wiki.value}>
      <LinksWithin value={workspace}>
        <Slowness value={wiki.value.isFolder ? "The gateway is busy." : "Tiro is slow to answer."}>
          <main id="wiki" class={isForReading ? "reading" : undefined}>
            <Panel key={visit.id} visit={visit}>
              {viewOf(place)}
            </Panel>
            <Stage visit={visit} isLive={isLive && !wiki.error} />
            {wiki.error !== undefined && <Outage {...wiki} />}
          </main>
        </Slowness>
      </LinksWithin>
    </CurrentWiki>
  );
}

function viewOf(place: Place): VNode {
  const { ask, q, note, at, mark, cluster, page, to, via = [], since, until } = place;
  const badDay = [since, until].find((text) => text !== undefined && !isDay(text));
  if (badDay) return <BadDay text={badDay} />;
  if (ask) return <QuestionView question={ask} isOfAll={place.in === "all"} />;
  if (q !== undefined) return <ExactSearchView {...place} q={q} />;
  if (note) return <NoteView note={note} at={at} mark={mark} />;
  if (cluster) return <ClusterView page={cluster} />;
  if (page && to) return <PathView from={page} to={to} via={via} />;
  if (page) return <PageView guid={page} days={{ since, until }} />;
  if (place.view === "tasks") return <TasksView owner={place.owner} />;
  return place.view === "digest" || isCut(place) ? <DigestView days={{ since, until }} /> : <HomeView />;
}

function BadDay({ text }: { text: string }): VNode {
  return (
    <Notice tone="failed" title="That is not a day">
      <p>This address has “{text}” where a day belongs. A day is written 2026-03-31.</p>
      <Link to={{ ...here.value.place, ...ALL_DAYS }} class="button">
        Leave the days out
      </Link>
    </Notice>
  );
}
