// What a note's path says about it. Paths start at the folder's root and are joined by "/".

import { percentDecoded } from "../primitives/text.ts";
import { startsWithDate } from "./annotate/dates.ts";
import { CAPTIONS, formatOf, MARKDOWN } from "./formats/readers.ts";

export { isAttachment } from "./formats/attachments.ts";

const EVENT_FOLDER = /(?:^|\/)(?:meetings|journals?|daily|raw)\//i;
// Notion ends the name of each file and folder that it exports with an id.
const NOTION_ID = / [\da-f]{32}(?=\/|(?:\.\w+)?$)/g;
// Logseq keeps old copies of every page under logseq/, and Word a "~$" file beside each that is open.
const NEVER_READ = /(?:^|\/)(?:\.[^/]|~\$[^/]*\.docx$|(?:node_modules|logseq\/(?:bak|version-files))(?:\/|$))/i;
const TEMPLATE = /(?:^|\/)templates(?:\/|$)/i;

/** Whether there is a reader for the file. */
export function isNoteFile(path: string): boolean {
  return formatOf(path) !== undefined;
}

export function isCaptionFile(path: string): boolean {
  return CAPTIONS.ending.test(path);
}

/** Only such a file can be a page, and only such a file is read with whole notes off. */
export function isMarkdownFile(path: string): boolean {
  return MARKDOWN.ending.test(path);
}

/** Whether a note is a page. One that is neither this nor an event is only text to search. */
export function isPage({ path, isEvent }: { path: string; isEvent: boolean }): boolean {
  return !isEvent && isMarkdownFile(path);
}

export function isNeverRead(path: string): boolean {
  return NEVER_READ.test(path);
}

export function isTemplate(path: string): boolean {
  return TEMPLATE.test(path);
}

export function withoutNotionIds(path: string): string {
  return path.replace(NOTION_ID, "");
}

export function isFromNotion(path: string): boolean {
  return withoutNotionIds(lastSegment(path)) !== lastSegment(path);
}

/** The names of the folders above `path`, outermost first. */
export function foldersOf(path: string): string[] {
  return withoutNotionIds(path).split("/").slice(0, -1);
}

/** Whether a folder above `path` makes an event even of a note with no date. */
export function isInEventFolder(path: string): boolean {
  return EVENT_FOLDER.test(path);
}

/** Whether a link to `path` means an event, though there is no such file. */
export function isEventPath(path: string): boolean {
  return isInEventFolder(path) || startsWithDate(lastSegment(path));
}

/** Only Markdown loses its extension: a transcript often lies beside notes of the same name. */
export function withoutExtension(path: string): string {
  return path.replace(MARKDOWN.ending, "");
}

export function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The folder that holds `path`; "" for the root. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** "a/b/c", "b/c" and "c". */
export function endingsOf(path: string): string[] {
  return path.split("/").map((_, index, segments) => segments.slice(index).join("/"));
}

/** Logseq saves the page `a/b?` as `a___b%3F.md`. */
export function fileNameOf(path: string): string {
  const file = withoutNotionIds(lastSegment(path));
  const name = file.replace(formatOf(file)?.ending ?? "", "").replace(/(?<=[^_])___(?=[^_])/g, "/");
  return name.replace(/%(?:2[2-5AEF]|3[ACEF]|5[CF]|7C)/g, percentDecoded);
}
