import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { isWikiError } from "../../../errors.ts";
import { ExplorerNoteDocument, ExplorerNoteTextDocument } from "../../../operations/generated/graphql.ts";
import { useList } from "../../data/use-list.ts";
import { useQuery } from "../../data/use-query.ts";
import { useScatter } from "../../graph/use-scatter.ts";
import { Link } from "../../navigation/link.tsx";
import { BackToOverview, Heading } from "../../parts/heading.tsx";
import { wordsMarker } from "../../parts/marked.tsx";
import { Day } from "../../parts/quote.tsx";
import { Rows } from "../../parts/section.tsx";
import { SyncCard } from "../../parts/sync-card.tsx";
import { Pending } from "../../states/pending.tsx";
import { useWiki } from "../../wiki.ts";
import { isWebUrl, titleOf } from "../../words.ts";
import { MovedNote } from "./moved-note.tsx";
import { Passage } from "./passage.tsx";
import { WebLink } from "./passage-text.tsx";

interface Props {
  note: string;
  /** The id of the passage that the reader came for. */
  at?: string;
  /** The words that they came for. */
  mark?: string;
}

export function NoteView(props: Props): VNode {
  return (
    <article class="note">
      <BackToOverview />
      <SyncCard needs="Reading a note needs" />
      {useWiki().stats && <Note {...props} />}
    </article>
  );
}

function Note({ note: noteId, at, mark = "" }: Props): VNode {
  const { workspace, isWhole } = useWiki();
  const variables = { workspace, note: noteId };
  const found = useQuery(ExplorerNoteDocument, variables, (data) => data.workspace?.note);
  const text = useList(ExplorerNoteTextDocument, variables, (data) => data.workspace?.note?.passages, {
    first: 200,
    step: 200,
    through: at ? ({ id }) => id === at : undefined,
  });
  const lastRead = useRef(text.value);
  lastRead.current = text.value ?? lastRead.current;
  const note = found.value;
  const isMissing = isWikiError(found.error, "NOT_FOUND");
  const named = note && [note, ...(note.pages ?? []), ...note.participants].flatMap(({ page }) => page ?? []);
  useScatter(isMissing ? [] : named);

  if (!isWhole && isMissing) return <p class="muted">This note has not been read yet.</p>;
  if (isMissing && lastRead.current) return <MovedNote texts={lastRead.current.items.map(({ text }) => text)} />;
  if (!note) return <Pending of={found} />;
  const marker = wordsMarker(mark);
  const isLost = at && text.value && !text.value.items.some(({ id }) => id === at);
  return (
    <>
      <div class="note-title">
        <Heading>{titleOf(note)}</Heading>
        {note.day && <Day of={note.day} />}
      </div>
      <p class="facts muted">
        {note.path && <span>{note.path}</span>}
        {note.page && <Link to={{ page: note.page.guid }}>Open its page</Link>}
        {isWebUrl(note.url) && <WebLink url={note.url}>Open in Tiro</WebLink>}
      </p>
      {note.participants.length > 0 && (
        <ul class="chips" aria-label="Participants">
          {note.participants.map(({ name, page }) => (
            <li key={name}>
              {page ? (
                <Link to={{ page: page.guid }} class="chip">
                  {name}
                </Link>
              ) : (
                <span class="chip muted">{name}</span>
              )}
            </li>
          ))}
        </ul>
      )}
      {isLost && <p class="caution">The passage that this address points to has been changed or removed.</p>}
      <Rows
        list={text}
        class="text"
        noun="of this note"
        empty="This note has no text."
        row={(passage) => (
          <Passage key={passage.id} passage={passage} title={note.title} marker={marker} isSought={passage.id === at} />
        )}
      />
    </>
  );
}
