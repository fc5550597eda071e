// Tiro's routes for notes, their paragraphs and their summaries, written from the contract alone.
import { Refusal, type Sees } from "./contract.ts";
import { FOLDERS, type TestNote, type TestParagraph, type TestSummary, type TestWiki } from "./wiki.ts";

/** The body for `route`, which is `notes` or starts with `notes/`. */
export function answerNotes(wikis: TestWiki[], sees: Sees | undefined, route: string, query: URLSearchParams): unknown {
  const isVisible = (note: TestNote | undefined) => note !== undefined && (sees?.(note) ?? true);
  if (route === "notes") {
    const folderId = query.get("folderId");
    const notes = wikis.flatMap((wiki) =>
      [...wiki.notes.values()].filter(
        (note) => isVisible(note) && (folderId === null || isWithin(wiki.folderOf(note.noteId), folderId)),
      ),
    );
    return toList(notes, query, toRow);
  }

  const [, guid, part, summaryId] = /^notes\/(.+)\/(paragraphs|summaries(?:\/([^/]+))?)$/.exec(route) ?? [];
  if (!guid) throw new Refusal(404, "No such route");
  const wiki = wikis.find(({ notes }) => isVisible(notes.get(guid)));
  const note = wiki?.notes.get(guid);
  if (!wiki || !note) throw new Refusal(404, "No such note");
  if (part === "paragraphs") return toList(note.paragraphs, query, toParagraph);
  if (part === "summaries") {
    const content = note.summaries.map((summary) =>
      wiki.listsWholeSummaries ? toSummary(summary, guid) : { id: summary.id },
    );
    return { content, totalSize: content.length };
  }
  const summary = note.summaries.find(({ id }) => `${id}` === summaryId);
  if (!summary) throw new Refusal(404, "No such summary");
  // The contract does not say what comes without this format, so the client must not rely on it.
  if (query.get("format") !== "text/markdown") throw new Refusal(400, "Bad format");
  return toSummary(summary, guid);
}

/** A folder holds what its subfolders do. */
function isWithin(folderId: string | null, ancestorId: string): boolean {
  if (folderId === null) return false;
  return folderId === ancestorId || isWithin(FOLDERS.find(({ id }) => id === folderId)?.parentId ?? null, ancestorId);
}

/** These lists page by `size`, and the wiki's by `limit`. */
function toList<Item>(items: Item[], query: URLSearchParams, shape: (item: Item) => unknown) {
  const from = Number(query.get("cursor") ?? 0);
  const to = from + Number(query.get("size") ?? 100);
  return { content: items.slice(from, to).map(shape), nextCursor: to < items.length ? String(to) : null };
}

function toRow({ guid, title, createdAt, updatedAt, participants }: TestNote) {
  return {
    ...{ guid, title, createdAt, updatedAt, recordingStartAt: null, webUrl: `https://tiro.example/n/${guid}` },
    participants: participants.map((name) => ({ name, email: null })),
  };
}

function toParagraph({ uuid, text, html, segments, locked = false, filler }: TestParagraph) {
  const shown = (content: string) => (locked ? (filler ?? content) : content);
  const content = html ?? text;
  return {
    uuid,
    transcript:
      content === null ? null : { type: html === undefined ? "text/plain" : "text/html", content: shown(content) },
    locked,
    diarizedSegments:
      segments === null
        ? null
        : segments?.map(({ content, label, personName }) => ({
            content: shown(content),
            speaker: { label, personName },
          })),
  };
}

function toSummary({ content, ...fields }: TestSummary, noteGuid: string) {
  return { ...fields, noteGuid, content: { type: "text/markdown", content } };
}
