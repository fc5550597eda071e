// Tiro's note routes. They need a scope of their own, which a key may do without, so a 403 there is no fault.
import type { Folder, Row } from "../../mirror/model.ts";
import type { ListedNote } from "../../mirror/tiro/listed-notes.ts";
import type { WorkspaceRoutes } from "../../sources/tiro/rest/routes.ts";
import type { Transport } from "../../sources/tiro/rest/transport.ts";
import type { GivenMention, List, Paragraph } from "../../sources/tiro/rest/wire.ts";
import type { Findings } from "./dependents.ts";
import { attempt, type Finding } from "./finding.ts";
import { examineFolderFilter } from "./folder-filter.ts";

const PAGES_TRIED = 3;
const NOTES_TRIED = 8;
const MORE_LISTING_CALLS = 9;

export async function examineNotes(
  source: Transport,
  routes: WorkspaceRoutes,
  rows: Row[],
  folders: Folder[],
): Promise<Findings> {
  const notes = optional(await attempt(source, routes.notes()), "only paragraphs that name a page are served");
  if (!notes.data) return { notes };
  const listed = await listOn(source, routes, notes.data);
  const inFolder = (id: number): ReturnType<WorkspaceRoutes["notes"]> => routes.notes(undefined, id);
  return {
    notes,
    // Where there are no notes, a filter that is ignored looks like one that works.
    ...(listed.length > 0 && {
      "notes?folderId": await examineFolderFilter(source, folders, inFolder, ({ content }) => content),
    }),
    ...(await examineParagraphs(source, routes, listed, await someMentions(source, routes, rows))),
    ...(await examineSummaries(source, routes, listed)),
  };
}

/** Tiro documents no order, so the notes that are worth trying may be anywhere in the list. */
async function listOn(source: Transport, routes: WorkspaceRoutes, first: List<ListedNote>): Promise<ListedNote[]> {
  const notes = [...first.content];
  for (let calls = 0, cursor = first.nextCursor; cursor && calls < MORE_LISTING_CALLS; calls++) {
    const { data } = await attempt(source, routes.notes(cursor));
    notes.push(...(data?.content ?? []));
    cursor = data?.nextCursor;
  }
  return notes;
}

/** Those of the most mentioned pages, which are in the most notes. */
async function someMentions(source: Transport, routes: WorkspaceRoutes, rows: Row[]): Promise<GivenMention[]> {
  const pages = rows.toSorted((a, b) => (b.mentionCount ?? 0) - (a.mentionCount ?? 0)).slice(0, PAGES_TRIED);
  const replies = await Promise.all(pages.map(({ guid }) => attempt(source, routes.mentions(guid))));
  return replies.flatMap(({ data }) => data?.content ?? []);
}

/** Reads notes until it has seen a named speaker, and a paragraph whose uuid is a mention's. */
async function examineParagraphs(
  source: Transport,
  routes: WorkspaceRoutes,
  notes: ListedNote[],
  mentions: GivenMention[],
): Promise<Findings> {
  // A note is likeliest to hold one of the mentions if it is as old as one.
  const times = mentions.map(({ createdAt }) => Date.parse(createdAt));
  const gap = ({ details: { date } }: ListedNote): number =>
    Math.min(...times.map((time) => Math.abs(time - Date.parse(date ?? ""))), 1e15);
  const tried = notes.toSorted((a, b) => gap(a) - gap(b)).slice(0, NOTES_TRIED);
  if (tried.length === 0) return {};

  const uuids = new Set(mentions.map(({ paragraphUuid }) => paragraphUuid));
  const read: Paragraph[] = [];
  const isTied = (): boolean => read.some(({ uuid }) => uuids.has(uuid));
  const hasNames = (): boolean => read.some(({ segments }) => segments.some(({ name }) => name));
  for (const { guid } of tried) {
    const reply = optional(
      await attempt(source, routes.paragraphs(guid)),
      "only paragraphs that name a page are served",
    );
    if (!reply.data) return { "notes/{guid}/paragraphs": reply };
    read.push(...reply.data.content);
    if (isTied() && hasNames()) break;
  }
  const noSpeakers = read.some(({ segments }) => segments.length > 0)
    ? `seen in ${tried.length} notes, but none with a name; they are named in Tiro`
    : `none seen in ${tried.length} notes; Tiro marks them only where its setting for that is on`;
  const noTie = `none found among ${tried.length} notes and ${mentions.length} mentions, so a mention may not lead to its note`;
  return {
    "notes/{guid}/paragraphs": { verdict: "fine" },
    "note tie": isTied()
      ? { verdict: "fine", note: "found: a paragraph's uuid is a mention's paragraphUuid" }
      : { verdict: "skipped", note: noTie },
    speakers: hasNames() ? { verdict: "fine", note: "seen, with names" } : { verdict: "skipped", note: noSpeakers },
  };
}

/** Asks for the newest notes' summaries until it has read one. */
async function examineSummaries(source: Transport, routes: WorkspaceRoutes, notes: ListedNote[]): Promise<Findings> {
  const timeOf = ({ details: { date } }: ListedNote): number => Date.parse(date ?? "");
  const tried = notes.toSorted((a, b) => timeOf(b) - timeOf(a)).slice(0, NOTES_TRIED);
  if (tried.length === 0) return {};
  const loss = "no summary gives its decisions and tasks";
  for (const { guid } of tried) {
    const list = optional(await attempt(source, routes.summaries(guid)), loss);
    if (!list.data) return { "notes/{guid}/summaries": list };
    if (!list.data[0]) continue;
    const one = await attempt(source, routes.summary(guid, list.data[0].id), ({ text }) => !text && "it has no text");
    return {
      "notes/{guid}/summaries": list,
      "notes/{guid}/summaries/{id}": one.verdict === "fine" ? { ...one, note: "saw a summary" } : optional(one, loss),
    };
  }
  return {
    "notes/{guid}/summaries": { verdict: "fine" },
    "notes/{guid}/summaries/{id}": { verdict: "skipped", note: `no summary seen in ${tried.length} notes` },
  };
}

function optional<Trial extends Finding & { status?: number }>(trial: Trial, loss: string): Trial {
  const note = `HTTP 403: the key lacks the notes scope, so ${loss}`;
  return trial.status === 403 ? { ...trial, verdict: "skipped", note } : trial;
}
