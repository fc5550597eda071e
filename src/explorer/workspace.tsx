import type { VNode } from "preact";
import { useLive } from "./data/use-live.ts";
import { Stage } from "./graph/stage.tsx";
import { LinksWithin } from "./navigation/link.tsx";
import { Panel } from "./navigation/panel.tsx";
import type { Place } from "./navigation/place.ts";
import { here } from "./navigation/visit.ts";
import { Pending, Slowness } from "./states/pending.tsx";
import { useStore } from "./store.ts";
import { ClusterView } from "./views/cluster.tsx";
import { HomeView } from "./views/home.tsx";
import { NoteView } from "./views/note.tsx";
import { PageView } from "./views/page.tsx";
import { PathView } from "./views/path.tsx";
import { SearchView } from "./views/search.tsx";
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
  const isForReading = place.q !== undefined || place.note !== undefined;
  return (
    <CurrentWiki value={wiki.value}>
      <LinksWithin value={workspace}>
        <Slowness value={wiki.value.isFolder ? "The gateway is busy." : "Tiro is slow to answer."}>
          <main id="wiki" class={isForReading ? "reading" : undefined}>
            <Panel key={visit.id} visit={visit}>
              {viewOf(place)}
            </Panel>
            <Stage visit={visit} isLive={isLive && !wiki.error} />
          </main>
        </Slowness>
      </LinksWithin>
    </CurrentWiki>
  );
}

function viewOf(place: Place): VNode {
  const { q, note, at, cluster, page, to, via = [], since, until } = place;
  if (q !== undefined) return <SearchView {...place} q={q} />;
  if (note) return <NoteView note={note} at={at} />;
  if (cluster) return <ClusterView page={cluster} />;
  if (page && to) return <PathView from={page} to={to} via={via} />;
  return page ? <PageView guid={page} days={{ since, until }} /> : <HomeView days={{ since, until }} />;
}
