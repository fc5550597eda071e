// A question, put to one workspace or to several.

import { isWikiError, WikiError } from "../../errors.ts";
import type { Period } from "../../mirror/model.ts";
import { isEmpty } from "../../mirror/period.ts";
import { badInput } from "../../primitives/bad-input.ts";
import { settled } from "../../primitives/maybe.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import type { Run } from "../../sources/run.ts";
import { type Caveat, ofModelFailure, ofOtherWorkspaces, ofUnmatched } from "../caveats.ts";
import type { Directory } from "../directory.ts";
import type { PassageChoice } from "../passages.ts";
import type { Workspace } from "../workspace.ts";
import { type Excerpt, excerptsOf } from "./excerpts.ts";
import { type Finding, findIn, type Inquiry } from "./finding.ts";
import { readQuestion } from "./question.ts";

/** The bounds of `maxChars`, and its default. */
export const BUDGET = { min: 200, usual: 6000, max: 100_000 } as const;
/** One workspace among several is waited for this long. */
const PATIENCE_MS = 10_000;

export interface Asking {
  text: string;
  maxChars: number;
  context: { directory: Directory; run: Run };
}

export interface Evidence {
  excerpts: Excerpt[];
  findings: Finding[];
  caveats: Caveat[];
}

export async function askOne(workspace: Workspace, choice: PassageChoice, asking: Asking): Promise<Evidence> {
  const [inquiry, ofModel] = await prepare(asking, choice);
  const finding = await workspace.wiki((wiki) => findIn(wiki, choice, inquiry));
  const isMiss = finding.picks.length === 0 && choice.noteId === undefined;
  const others = isMiss ? await ofOtherWorkspaces(finding.wiki, asking.context.directory) : [];
  return evidenceOf(inquiry, [finding], [...finding.caveats, ...ofModel, ...others]);
}

/** Asks the workspaces with those guids or names, or else all that have a wiki. It fails only if every one does. */
export async function askMany(guids: string[], period: Period, asking: Asking): Promise<Evidence> {
  const { directory } = asking.context;
  const listed = await (guids.length > 0 ? directory.findEach(guids) : directory.withWikis());
  // Where no workspace has a wiki, the default one says why.
  const entries = listed.length > 0 ? [...new Set(listed)] : [await directory.home()];
  const [only] = entries;
  if (only && entries.length === 1) {
    if (only instanceof Error) throw only;
    return askOne(only.partial(), period, asking);
  }

  const [inquiry, ofModel] = await prepare(asking, period);

  const outcomes = await Promise.all(
    entries.map((entry) => (entry instanceof Error ? entry : attempt(entry, period, inquiry))),
  );
  const findings = outcomes.flatMap((outcome) => (outcome instanceof Error ? [] : outcome));
  if (findings.length === 0) throw outcomes[0];
  const caveats = outcomes.flatMap((outcome, index) => {
    const own = outcome instanceof Error ? [failureOf(outcome)] : outcome.caveats;
    return own.map((caveat) => ({
      ...caveat,
      message: `${labelOf(entries[index] as Workspace | Error)}${caveat.message}`,
    }));
  });
  return evidenceOf(inquiry, findings, [...caveats, ...ofModel]);
}

/** The question is embedded before it opens a mirror, so that a slow model keeps no edit waiting. */
async function prepare({ text, maxChars, context }: Asking, period: Period): Promise<[Inquiry, Caveat[]]> {
  if (isEmpty(period)) throw badInput("until", "must be after since.");
  const { indexer } = context.directory;
  const inquiry = { question: readQuestion(text, Date.now()), maxChars };
  if (!indexer) return [inquiry, []];
  const vector = await indexer.embedder.embedQuestion(text);
  if (!(vector instanceof Error)) return [{ ...inquiry, meaning: { vector, indexer } }, []];
  context.run.expireAt(0);
  return [inquiry, [ofModelFailure(vector)]];
}

/** Gives the failure in place of the finding. A folder's first load is waited for, however long it takes. */
async function attempt(workspace: Workspace, period: Period, inquiry: Inquiry): Promise<Finding | Error> {
  const { guid, source, run } = workspace;
  const finding = Promise.resolve(settled(() => workspace.partial().wiki((wiki) => findIn(wiki, period, inquiry))));
  const outcome =
    source.loading?.(guid) || (await endsWithin(finding, PATIENCE_MS))
      ? await finding.catch((error: Error) => error)
      : new WikiError(`It did not answer within ${PATIENCE_MS / 1000} s.`, { code: "UPSTREAM_UNAVAILABLE" });
  if (outcome instanceof Error) run.expireAt(0);
  return outcome;
}

/** Any other error is the gateway's own fault, and its message may not be shown. */
function failureOf(error: Error): Caveat {
  if (!isWikiError(error)) throw error;
  return { code: "WORKSPACE_FAILED", message: `Not searched (${error.extensions.code}). ${error.message}` };
}

function labelOf(entry: Workspace | Error): string {
  if (entry instanceof Error) return "";
  const name = entry.source.lastListed.find(({ guid }) => guid === entry.guid)?.name ?? "";
  return `${JSON.stringify(name)} (${entry.guid}): `;
}

function evidenceOf({ question, maxChars }: Inquiry, findings: Finding[], caveats: Caveat[]): Evidence {
  const nowhere = findings[0]?.unmatched.filter((word) => findings.every(({ unmatched }) => unmatched.includes(word)));
  return {
    excerpts: excerptsOf(findings, question, maxChars),
    findings,
    caveats: [...(nowhere ?? []).map(ofUnmatched), ...caveats],
  };
}
