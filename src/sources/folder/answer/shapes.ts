// The wiki's parts in the shapes of Tiro's replies.

import { excerpt } from "../../../primitives/text.ts";
import type { Edge, Graph, Node, Row, Mention as WireMention } from "../../tiro/rest/wire.ts";
import { guidOf, numberOf } from "../ids.ts";
import type { Folder, Link, Mention, Page } from "../link/model.ts";
import { CONCEPT } from "../parse/kinds.ts";
import { lastSegment, withoutExtension } from "../parse/paths.ts";

const MENTION_LENGTH = 500;

export function toNode(page: Page): Node {
  return {
    guid: page.guid,
    canonicalName: page.name,
    ...(page.kind ?? CONCEPT),
    extractionStatus: page.note ? "EXTRACTED" : "UNWRITTEN",
    mentionCountVisible: page.mentions.length,
  };
}

export function toRow(page: Page): Row & { wikiId: number } {
  const linkCountOut = page.links.reduce((count, link) => count + Number(link.source === page), 0);
  const [newest] = page.mentions;
  return {
    ...toNode(page),
    wikiId: 1,
    aliasCount: page.note?.aliases.length ?? 0,
    linkCountIn: page.links.length - linkCountOut,
    linkCountOut,
    createdAt: toTimestamp(page.createdAt),
    updatedAt: toTimestamp(page.updatedAt),
    lastUpdatedVisible: newest ? toTimestamp(newest.note.date) : null,
    description: page.note?.description ?? null,
    descriptionStatus: page.note?.description ? "READY" : null,
    regenerationAvailable: false,
  };
}

export function toEdge({ source, target, type, isDirectional }: Link): Edge {
  return {
    guid: guidOf("link", source.guid, target.guid, type),
    sourcePageGuid: source.guid,
    targetPageGuid: target.guid,
    linkType: type,
    isDirectional,
    linkTypeDisplayEn: type.replaceAll("_", " ").replace(/(?<=^| )./gu, (initial) => initial.toUpperCase()),
    linkTypeDisplayKo: null,
  };
}

export function toMention(page: Page, { note, kind, text, at, ordinal }: Mention): WireMention {
  const noteKey = withoutExtension(note.path);
  return {
    guid: guidOf("mention", page.guid, noteKey, ordinal),
    noteId: numberOf(noteKey, 48),
    kind,
    extractedText: excerpt(text, at, MENTION_LENGTH),
    createdAt: toTimestamp(note.date),
    noteTitle: note.heading ?? note.name,
    notePath: note.path,
  };
}

/** The pages, and the links that have both ends among them. */
export function toGraph(pages: Page[]): Graph {
  const members = new Set(pages);
  const links = pages.flatMap((page) => page.links.filter((link) => link.source === page && members.has(link.target)));
  return { nodes: pages.map(toNode), edges: links.map(toEdge) };
}

export function toFolder({ id, path, parentId }: Folder): { id: string; title: string; parentId: string | null } {
  return { id: String(id), title: lastSegment(path), parentId: parentId?.toString() ?? null };
}

function toTimestamp(time: number): string {
  return new Date(time).toISOString();
}
