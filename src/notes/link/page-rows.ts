import type { Mentions } from "../../mirror/mentions.ts";
import type { Folder, Link as LinkRow, Row } from "../../mirror/model.ts";
import type { PageRecord } from "../../mirror/pages.ts";
import { UNPLACED } from "../../mirror/position.ts";
import { CONCEPT } from "../annotate/kinds.ts";
import { guidOf, numberOf } from "../ids.ts";
import { lastSegment, parentOf, withoutNotionIds } from "../paths.ts";
import type { NoteFacts } from "./facts.ts";
import type { Link, Page } from "./model.ts";
import { aliasesOf } from "./named.ts";
import { unwrittenGuid } from "./pages.ts";

/** What a page's row holds that the graph does not. */
export interface PageDetails {
  /** The page's file as it is now. */
  note: NoteFacts | undefined;
  description: string | null;
  mentions: ReturnType<Mentions["tally"]>;
  /** When an edit last changed the page, its links or its mentions. */
  editedAt: number | undefined;
  showsPath: boolean;
}

export function recordOf(page: Page, details: PageDetails): PageRecord {
  const { guid, name, kind = CONCEPT, isTopic, maybeSameAs, links } = page;
  const aliases = aliasesOf({ ...page, note: details.note });
  const { note, description, editedAt } = details;
  const { count, first, last } = details.mentions;
  const outgoingLinkCount = links.filter(({ source }) => source.guid === guid).length;
  const createdAt = note?.date ?? first ?? 0;
  const row: Row = {
    guid,
    name,
    pageType: kind.pageType,
    subtype: kind.entitySubtype,
    extractionStatus: note ? "EXTRACTED" : isTopic ? "INFERRED" : "UNWRITTEN",
    mentionCount: count,
    description,
    descriptionStatus: description ? "READY" : null,
    regenerationAvailable: false,
    aliasCount: aliases.length,
    incomingLinkCount: links.length - outgoingLinkCount,
    outgoingLinkCount,
    createdAt: toDate(createdAt),
    updatedAt: toDate(Math.max(...[createdAt, note?.updated, last, editedAt].filter((time) => time != null))),
    lastMentionedAt: last === null ? null : toDate(last),
    maybeSameAs: maybeSameAs.length > 0 ? maybeSameAs.map((other) => other.guid).sort() : undefined,
  };
  const path = note?.path ?? null;
  // A cursor holds this, so with whole notes off it must not tell which folder the file lies in.
  const sortKey = `${name.toLowerCase()}\u0001${(details.showsPath && path) || guid}`;
  return {
    guid,
    row,
    aliases,
    otherGuids: kind.entitySubtype && aliases.length > 0 ? [name, ...aliases].map(unwrittenGuid) : [],
    path,
    sortKey,
    position: UNPLACED,
    isListed: true,
  };
}

export function linkRowOf({ source, target, type, isDirectional }: Link): LinkRow {
  return {
    guid: guidOf("link", source.guid, target.guid, type),
    source: source.guid,
    target: target.guid,
    type,
    isDirectional,
    labelEn: type.replaceAll("_", " ").replace(/(?<=^| )./gu, (initial) => initial.toUpperCase()),
    labelKo: null,
  };
}

/** Ids fit a signed 32-bit integer, where two of some thousands of folders may well collide. */
export function numberFolders(paths: string[]): Folder[] {
  const ids = new Map<string, number>();
  const taken = new Set<number>();
  return paths.map((path) => {
    let id = numberOf(path, 30);
    while (taken.has(id)) id++;
    taken.add(id);
    ids.set(path, id);
    return { id, title: withoutNotionIds(lastSegment(path)), parentId: ids.get(parentOf(path)) ?? null, path };
  });
}

function toDate(time: number): string {
  return new Date(time).toISOString();
}
