import type { Row } from "../../mirror/model.ts";
import type { WorkspaceRoutes } from "../../sources/tiro/rest/routes.ts";
import type { Transport } from "../../sources/tiro/rest/transport.ts";
import type { Subject } from "./dependents.ts";
import { attempt, type Finding } from "./finding.ts";

const PAGES_TRIED = 3;
const NOTES_TRIED = 8;

type Findings = Partial<Record<Subject, Finding>>;

/** Tries the two note routes, and whether a paragraph's uuid is a mention's. Notes are optional, so a 403 is no fault. */
export async function examineNotes(source: Transport, routes: WorkspaceRoutes, rows: Row[]): Promise<Findings> {
  const notes = optional(await attempt(source, routes.notes()));
  if (!notes.data) return { notes };

  // The most mentioned pages are in the most notes, and a note is likeliest to be theirs if it is as old as a mention.
  const mostMentioned = rows.toSorted((a, b) => (b.mentionCount ?? 0) - (a.mentionCount ?? 0)).slice(0, PAGES_TRIED);
  const replies = await Promise.all(mostMentioned.map(({ guid }) => attempt(source, routes.mentions(guid))));
  const mentions = replies.flatMap(({ data }) => data?.content ?? []);
  const uuids = new Set(mentions.map(({ paragraphUuid }) => paragraphUuid));
  const times = mentions.map(({ createdAt }) => Date.parse(createdAt));
  const gap = (date: string | null): number =>
    Math.min(...times.map((time) => Math.abs(time - Date.parse(date ?? ""))), 1e15);
  const likeliest = notes.data.content
    .toSorted((a, b) => gap(a.details.date) - gap(b.details.date))
    .slice(0, NOTES_TRIED);

  const findings: Findings = { notes };
  for (const { guid } of likeliest) {
    const paragraphs = optional(await attempt(source, routes.paragraphs(guid)));
    findings["notes/{guid}/paragraphs"] = paragraphs;
    if (!paragraphs.data) return findings;
    if (paragraphs.data.content.some(({ uuid }) => uuids.has(uuid))) {
      return {
        ...findings,
        "note tie": { verdict: "fine", note: "found: a paragraph's uuid is a mention's paragraphUuid" },
      };
    }
  }
  const note = `none found among ${likeliest.length} notes and ${mentions.length} mentions, so notes may have no titles`;
  return { ...findings, "note tie": { verdict: "skipped", note } };
}

function optional<Trial extends Finding & { status?: number }>(trial: Trial): Trial {
  const note = "HTTP 403: the key lacks the notes scope, so only paragraphs that name a page are served";
  return trial.status === 403 ? { ...trial, verdict: "skipped", note } : trial;
}
