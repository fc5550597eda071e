import type { VNode } from "preact";
import { isWikiError } from "../../errors.ts";
import { ExplorerPageDocument } from "../../operations/generated/graphql.ts";
import { useQuery } from "../data/use-query.ts";
import { isInferred, isPerson, kindOf } from "../kinds.ts";
import { Link } from "../navigation/link.tsx";
import { BackToOverview, Heading } from "../parts/heading.tsx";
import { namesMarker } from "../parts/marked.tsx";
import { Swatch } from "../parts/page-row.tsx";
import { SyncCard } from "../parts/sync-card.tsx";
import type { Days } from "../periods.ts";
import { Pending } from "../states/pending.tsx";
import { useWiki } from "../wiki.ts";
import { Links } from "./links.tsx";
import { PathForm } from "./path-form.tsx";
import { Drawn } from "./said.tsx";
import { Mentions, PersonStory, TopicStory } from "./story.tsx";

/** Each list loads apart from the page, so that a hub opens at once and each fails alone. */
export function PageView({ guid, days }: { guid: string; days: Days }): VNode {
  const { workspace, isWhole } = useWiki();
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
  const story = { page: guid, marker, days };
  return (
    <article>
      <BackToOverview />
      <Heading>{page.name}</Heading>
      <p class="chips muted">
        <span class="chip">
          <Swatch kind={kindOf(page)} />
          {kindOf(page)}
        </span>
        {isInferred(page) && <span class="badge inferred">Inferred from the wording of the notes</span>}
        {aliases.length > 0 && `Also ${aliases.join(", ")}`}
      </p>
      {(page.description || page.note) && (
        <p class="description">
          {page.description}
          {page.description && page.note && " "}
          {page.note && <Link to={{ note: page.note.noteId }}>Read its note</Link>}
        </p>
      )}
      {page.maybeSameAs.map((other) => (
        <p key={other.guid} class="muted">
          May be the same person as <Link to={{ page: other.guid }}>{other.name}</Link>.
        </p>
      ))}
      {isWhole && (isPerson(page) ? <PersonStory {...story} /> : <TopicStory {...story} />)}
      <Mentions {...story} />
      <PathForm from={guid} />
      <Links page={page} />
      <SyncCard needs="Its decisions, meetings and tasks need" />
    </article>
  );
}
