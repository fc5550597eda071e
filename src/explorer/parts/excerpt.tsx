import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { ConversationFragment } from "../../operations/generated/graphql.ts";
import { Link } from "../navigation/link.tsx";
import { OpenWorkspaces } from "../states/gate.tsx";
import { count, titleOf } from "../words.ts";
import type { Marker } from "./marked.tsx";
import { Marked, markedIn } from "./marked.tsx";
import { Badge, Day, headingOf } from "./quote.tsx";

interface Props {
  excerpt: ConversationFragment;
  marker: Marker;
  namesWiki: boolean;
}

/** More lines than this before the first match would push it out of view. */
const LEAD_IN = 3;

/** Neighbouring passages as a conversation, under their meeting and day. It leads to the best of them in its note. */
export function Excerpt({ excerpt: { note, best, passages, text }, marker, namesWiki }: Props): VNode {
  const wiki = useContext(OpenWorkspaces).find(({ guid }) => guid === note.workspaceGuid);
  const under = headingOf(best.headings, note, marker);
  const lines = text.split("\n");
  const turns = passages.map((passage, at) => ({ ...passage, text: lines[at] ?? "" }));
  const skipped = Math.max(0, turns.findIndex(({ id, text }) => id === best.id || marker(text).length > 0) - LEAD_IN);
  return (
    <li class="quote excerpt">
      <p class="source">
        <Link to={{ workspace: note.workspaceGuid, note: note.noteId, at: best.id, mark: markedIn(text, marker) }}>
          {namesWiki && wiki && `${wiki.name} · `}
          {titleOf(note)}
          {under && ` › ${under}`}
        </Link>
        <Day of={best.day} />
      </p>
      <blockquote>
        {skipped > 0 && <p class="turn muted">… {count(skipped, "earlier line")} in the note</p>}
        {turns.slice(skipped).map((turn) => (
          <Turn key={turn.id} {...turn} marker={marker} />
        ))}
      </blockquote>
    </li>
  );
}

type TurnProps = ConversationFragment["passages"][number] & { text: string; marker: Marker };

function Turn({ text, kind, isInferred, speakerName, speakerLabel, marker }: TurnProps): VNode {
  const isLabelled = speakerName && speakerLabel && text.startsWith(speakerLabel);
  return (
    <p class={`turn ${kind.toLowerCase()}`}>
      {speakerName && <strong>{speakerName}</strong>}
      <span>
        {kind !== "HEADING" && kind !== "PROPERTY" && <Badge kind={kind} isInferred={isInferred} />}
        <Marked text={isLabelled ? text.slice(speakerLabel.length).trimStart() : text} marker={marker} />
      </span>
    </p>
  );
}
