import { ROLE } from "../../mirror/model.ts";
import type { Note, Paragraph } from "../note.ts";
import { MASK } from "../paragraph.ts";
import type { Cast } from "./cast.ts";
import type { Graph } from "./graph.ts";
import { localKeyOf } from "./named.ts";

/** How one passage names one page. */
export interface Naming {
  kind: "EXPLICIT" | "IMPLICIT";
  /** The offset at which it first does. */
  at: number;
  /** The bits of `ROLE`. */
  roles: number;
}

/** The pages that a passage names, by guid: with a link, or in an event in plain text. A page does not name itself. */
export function namingsIn(paragraph: Paragraph, note: Note, graph: Graph, cast: Cast): Map<string, Naming> {
  const namings = new Map<string, Naming>();
  const listsAttendees = paragraph.references.some(({ form }) => form === "participant");

  function add(guid: string, kind: Naming["kind"], at: number, isParticipant: boolean): void {
    const naming = namings.get(guid) ?? { kind, at, roles: ROLE.named };
    if (isParticipant) naming.roles |= ROLE.participant;
    else if (!listsAttendees && at >= paragraph.labelLength) naming.roles |= ROLE.discussed;
    namings.set(guid, naming);
  }

  for (const reference of paragraph.references) {
    const guid = graph.resolver.resolve(reference, note)?.guid;
    // A file that changed since the graph was built may link to a page that is not in it yet.
    if (guid === undefined || guid === note.pageGuid || !graph.pages.has(guid)) continue;
    add(guid, "EXPLICIT", reference.at, reference.form === "participant");
  }
  if (note.isMinutes && paragraph.prose) {
    for (const [id, at] of [...namesIn(paragraph, graph), ...topicsInCode(paragraph, graph)]) {
      const key = localKeyOf(id);
      const guid = key === undefined ? id : cast.calledHere(key, paragraph.speaker)?.guid;
      if (guid && guid !== note.pageGuid) add(guid, "IMPLICIT", at, false);
    }
  }
  return namings;
}

/** The finder gives only a name's first place, so a label is searched apart from the text, which may name the speaker again. */
function namesIn({ prose, labelLength }: Paragraph, graph: Graph): [guid: string, at: number][] {
  if (labelLength === 0) return [...graph.finder().find(prose)];
  const inText = Array.from(graph.finder().find(prose.slice(labelLength)), ([guid, at]): [string, number] => [
    guid,
    labelLength + at,
  ]);
  return [...graph.finder().find(prose.slice(0, labelLength)), ...inText];
}

/** A topic may well be written as code, or as a link to its file. */
function topicsInCode({ text, prose, kind }: Paragraph, graph: Graph): [guid: string, at: number][] {
  if (graph.topics.length === 0 || kind === "PROPERTY" || !prose.includes(MASK)) return [];
  return [...graph.finder().find(text)].filter(([guid]) => graph.pages.get(guid)?.isTopic);
}
