// This asks the wiki directly. Building the schema and the server would take longer than all the rest.

import { join } from "node:path";
import type { Settings } from "../config/settings.ts";
import { isWikiError, StartError } from "../errors.ts";
import type { Period } from "../mirror/model.ts";
import { workspaceGuidOf } from "../notes/ids.ts";
import type { AskWikiQuery } from "../operations/generated/graphql.ts";
import { expandShorthand, isoTime } from "../primitives/time-input.ts";
import { nameOfFolder } from "../sources/folder/open.ts";
import { inBackground, openSources } from "../sources/sources.ts";
import { askMany, BUDGET, type Evidence } from "../wiki/ask/ask.ts";
import { type Excerpt, pagesOf } from "../wiki/ask/excerpts.ts";
import { Directory } from "../wiki/directory.ts";
import { noteOf } from "../wiki/notes.ts";
import { dateOf } from "../wiki/passages.ts";
import { withCacheFolder } from "./data-folder.ts";
import type { Flags } from "./flags.ts";
import { createLog, showProgress } from "./log.ts";
import { settingsFrom, toNumber } from "./settings.ts";
import { type Attempt, whenComplete } from "./when-complete.ts";

/** What the tool `ask_wiki` gives. */
type Answer = NonNullable<AskWikiQuery["wikiAsk"]>;

export async function ask(words: string[], flags: Flags): Promise<void> {
  const settings = withCacheFolder(settingsFrom(flags, { log: await createLog(flags, "warn"), watch: false }), flags);
  const period = { since: readTime("--since", flags.since), until: readTime("--until", flags.until) };
  const answer = await answerTo(words.join(" "), period, readMaxChars(flags.maxChars), flags.workspace, settings);
  // A reader such as `head` may leave early.
  process.stdout.on("error", () => {});
  if (flags.json)
    return void process.stdout.write(`${JSON.stringify(answer, null, 2).replace(/[\x7f-\x9f]/g, escaped)}\n`);
  process.stdout.write(answer.excerpts.map((excerpt) => quoteOf(excerpt, settings)).join("\n"));
  const remarks = answer.caveats.map(({ message }) => message);
  if (answer.excerpts.length === 0) remarks.unshift("Nothing was found that bears on the question.");
  for (const remark of remarks) process.stderr.write(`tiro-graph: ${printable(remark)}\n`);
}

async function answerTo(
  text: string,
  period: Period,
  maxChars: number,
  workspace: string | undefined,
  settings: Settings,
): Promise<Answer> {
  const sources = await openSources(settings, { onProgress: showProgress });
  const attempt = (retriesLeft = 2): Promise<Attempt<Answer>> =>
    inBackground(settings, async (run) => {
      const context = { run, directory: new Directory(sources, run) };
      try {
        const evidence = await askMany(workspace ? [workspace] : [], period, { text, maxChars, context });
        return { result: await answerOf(evidence), syncing: run.syncing };
      } catch (error) {
        if (run.hasLostMirror && retriesLeft > 0) return attempt(retriesLeft - 1);
        throw isWikiError(error) ? new StartError(printable(error.message)) : error;
      }
    });
  try {
    return await whenComplete(sources, settings, attempt);
  } finally {
    await sources.close();
  }
}

async function answerOf({ excerpts, findings, caveats }: Evidence): Promise<Answer> {
  const pages = pagesOf(findings, excerpts).map(async (page) => ({
    pageGuid: page.guid,
    name: (await page.summary()).name,
  }));
  return {
    excerpts: excerpts.map(citedExcerpt),
    pages: await Promise.all(pages),
    isByMeaning: findings.some(({ isByMeaning }) => isByMeaning),
    caveats: caveats.map(({ code, count = null, message }) => ({ code, count, message })),
  };
}

function citedExcerpt({ text, best }: Excerpt): Answer["excerpts"][number] {
  const { wiki, passage } = best;
  const { guid: passageId, noteId, line, headings, speaker } = passage;
  const { title = null, path = null, url = null } = noteOf({ wiki, noteId }) ?? {};
  const name = speaker && wiki.mirror.pages.get(speaker)?.row?.name;
  return {
    text,
    best: { passageId, date: dateOf(best) ?? null, line: line || null, headings, speaker: name ? { name } : null },
    note: { workspaceGuid: wiki.workspace.guid, noteId, title, path, url },
  };
}

/** The first line starts with a place that a terminal can open. */
function quoteOf({ text, best, note }: Answer["excerpts"][number], { notes }: Settings): string {
  const folder = notes.find((dir) => workspaceGuidOf(nameOfFolder(dir)) === note.workspaceGuid) ?? "";
  const file = note.path && join(folder, note.path) + (best.line ? `:${best.line}` : "");
  const place = file ?? note.url ?? `note ${note.noteId}`;
  // Only its headings lead to a passage in a file with no lines.
  const section = file && !best.line ? best.headings.join(" > ") : best.headings.at(-1);
  const about = [best.date?.slice(0, 10), section || note.title].filter(Boolean);
  const lines = [[place, ...about].join("  "), ...text.split("\n").map((line) => `  ${line}`)];
  return `${lines.map(printable).join("\n")}\n`;
}

/** A control character in a note could otherwise command the terminal, or reorder what it shows. */
function printable(text: string): string {
  return text.replaceAll("\t", " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escaped);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function readTime(flag: string, text: string | undefined): number | undefined {
  const time = text === undefined ? undefined : isoTime.safeParse(expandShorthand(text, Date.now()));
  if (time?.error)
    throw new StartError(`${flag} must be a date such as 2026-03-01, or 7d, 2w, 2026, 2026-03 or 2026-Q2`);
  return time?.data;
}

function readMaxChars(text: string | undefined): number {
  const { min, max, usual } = BUDGET;
  const maxChars = toNumber(text) ?? usual;
  if (Number.isInteger(maxChars) && maxChars >= min && maxChars <= max) return maxChars;
  throw new StartError(`--max-chars must be a whole number from ${min} to ${max}`);
}
