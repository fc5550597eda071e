import type { VNode } from "preact";
import { isWikiError } from "../../errors.ts";
import { ExplorerPageDocument } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { kindOf } from "../kinds.ts";
import { Link } from "../navigation/link.tsx";
import { BackToOverview, Heading } from "../parts/heading.tsx";
import { namesMarker } from "../parts/marked.tsx";
import { Swatch } from "../parts/page-row.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { boundsOf, type Days } from "../periods.ts";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { Links } from "./links.tsx";
import { Mentions, Passages, WhoKnows } from "./mentions.tsx";
import { PathForm } from "./path-form.tsx";
import { Drawn } from "./said.tsx";

/** Each list loads apart from the page, so that a hub opens at once and each fails alone. */
export function PageView({ guid, days }: { guid: string; days: Days }): VNode {
  const { workspace, isWhole, isFolder } = useWiki();
  const found = useQuery(ExplorerPageDocument, { workspace, page: guid }, (data) => data.workspace?.page);
  const page = found.value;
  if (!page) {
    return (
      <>
        {isWikiError(found.error, "NOT_FOUND") && <Drawn pages={[]} />}
        <Pending of={found} />
      </>
    );
  }

  const aliases = page.aliases ?? [];
  const marker = namesMarker([page.name, ...aliases]);
  const about = { page: guid, marker };
  const isPerson = kindOf(page) === "Person";
  return (
    <article>
      <BackToOverview />
      <Heading>{page.name}</Heading>
      <p class="chips muted">
        <span class="chip">
          <Swatch kind={kindOf(page)} />
          {kindOf(page)}
        </span>
        {aliases.length > 0 && `Also ${aliases.join(", ")}`}
      </p>
      <p class={page.description ? "description" : "muted"}>
        {page.description || "No description yet."}
        {page.note && " "}
        {page.note && <Link to={{ note: page.note.noteId }}>Read its note</Link>}
      </p>
      <PathForm from={guid} />
      {isWhole && <Timeline title="Timeline" about={guid} days={days} />}
      {isFolder && isPerson && (
        <Passages title="What they said" filter={{ speaker: guid, ...boundsOf(days) }} marker={marker} />
      )}
      <Mentions {...about} days={days} />
      {isFolder && <Passages title="Decisions" filter={{ about: [guid], kind: "DECISION" }} marker={marker} />}
      {isFolder && <Passages title="Open tasks" filter={{ about: [guid], kind: "OPEN_TASK" }} marker={marker} />}
      {isWhole && <WhoKnows page={guid} title={isPerson ? "Who comes up with them" : "Who knows about it"} />}
      <Links page={page} />
      <SyncCard needs="A timeline, and who knows about this, need" />
    </article>
  );
}
