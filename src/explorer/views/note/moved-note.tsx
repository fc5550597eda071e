import type { VNode } from "preact";
import { ExplorerNotesWithDocument } from "../../../operations/generated/graphql.ts";
import { useQuery } from "../../data/use-query.ts";
import { Link } from "../../navigation/link.tsx";
import { NotFound } from "../../states/failure.tsx";
import { Notice } from "../../states/notice.tsx";
import { useWiki } from "../../wiki.ts";
import { titleOf } from "../../words.ts";

/** Enough words to tell one passage from all others, and few enough for a search. */
const PHRASE = /^(?:\S+\s*){1,12}/;

/** For a note that went away while it was read. A renamed file is a new note, so this looks for its `texts`. */
export function MovedNote({ texts }: { texts: string[] }): VNode | null {
  const longest = texts.reduce((one, other) => (other.length > one.length ? other : one), "");
  const phrase = PHRASE.exec(longest.replace(/["“”*]/g, " ").trim())?.[0].slice(0, 200);
  const variables = { workspace: useWiki().workspace, text: `"${phrase}"` };
  const found = useQuery(ExplorerNotesWithDocument, variables, (data) => data.workspace?.passages?.nodes);
  const notes = [...new Map(found.value?.map(({ note }) => [note.noteId, note])).values()];
  if (notes.length === 0) return <NotFound />;
  return (
    <Notice tone="empty" title="This note has moved or is gone">
      <p>Its words are now in:</p>
      {notes.map((note) => (
        <Link key={note.noteId} to={{ note: note.noteId }} class="button">
          {note.path ?? titleOf(note)}
        </Link>
      ))}
    </Notice>
  );
}
