// This asks the wiki directly. Building the schema and the server would take longer than all the rest.

import type { Settings } from "../config/settings.ts";
import { isWikiError, StartError } from "../errors.ts";
import type { Period } from "../mirror/model.ts";
import type { AskWikiQuery } from "../operations/generated/graphql.ts";
import { inBackground, openSources } from "../sources/sources.ts";
import { askMany, BUDGET, type Evidence } from "../wiki/ask/ask.ts";
import { type Excerpt, pagesOf } from "../wiki/ask/excerpts.ts";
import { Directory } from "../wiki/directory.ts";
import { noteOf } from "../wiki/notes.ts";
import { dateOf, dayOfPassage, speakerOf } from "../wiki/passages.ts";
import { withCacheFolder } from "./data-folder.ts";
import type { Flags } from "./flags.ts";
import { createLog, showProgress } from "./log.ts";
import { readWhen } from "./period.ts";
import { settingsFrom, toNumber } from "./settings.ts";
import { addressOf, printable, printJson, printLines, printRemarks } from "./terminal.ts";
import { type Attempt, whenComplete } from "./when-complete.ts";

/** What the tool `ask_wiki` gives. */
type Answer = NonNullable<AskWikiQuery["wikiAsk"]>;

export async function ask(words: string[], flags: Flags): Promise<void> {
  const settings = withCacheFolder(settingsFrom(flags, { log: await createLog(flags, "warn"), watch: false }), flags);
  const period = {
    since: readWhen("--since", flags.since, settings),
    until: readWhen("--until", flags.until, settings),
  };
  const answer = await answerTo(words.join(" "), period, readMaxChars(flags.maxChars), flags.workspace, settings);
  if (flags.json) return printJson(answer);
  printLines(answer.excerpts.flatMap((excerpt) => ["", ...quoteOf(excerpt, settings)]).slice(1));
  if (answer.excerpts.length === 0) printRemarks(["Nothing was found that bears on the question."]);
  printRemarks(answer.caveats.map(({ message }) => message));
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
  const { guid: passageId, noteId, line, headings } = passage;
  const { title = null, path = null, url = null } = noteOf({ wiki, noteId }) ?? {};
  const { page, name: speakerName } = speakerOf(best);
  const name = page && wiki.mirror.pages.get(page.guid)?.row?.name;
  return {
    text,
    best: {
      passageId,
      date: dateOf(best) ?? null,
      day: dayOfPassage(best),
      line: line || null,
      headings,
      speaker: name ? { name } : null,
      speakerName,
    },
    note: { workspaceGuid: wiki.workspace.guid, noteId, title, path, url },
  };
}

/** The first line starts with a place that a terminal can open. */
function quoteOf({ text, best, note }: Answer["excerpts"][number], settings: Settings): string[] {
  // Only its headings lead to a passage in a file with no lines.
  const section = note.path && !best.line ? best.headings.join(" > ") : best.headings.at(-1);
  const about = [addressOf({ ...note, line: best.line }, settings), best.day, section || note.title].filter(Boolean);
  return [about.join("  "), ...text.split("\n").map((line) => `  ${line}`)];
}

function readMaxChars(text: string | undefined): number {
  const { min, max, usual } = BUDGET;
  const maxChars = toNumber(text) ?? usual;
  if (Number.isInteger(maxChars) && maxChars >= min && maxChars <= max) return maxChars;
  throw new StartError(`--max-chars must be a whole number from ${min} to ${max}`);
}
