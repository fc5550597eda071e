import type { Settings } from "../config/settings.ts";
import { isWikiError, StartError } from "../errors.ts";
import { endsWithin } from "../primitives/waiting.ts";
import type { Sources } from "../sources/sources.ts";
import { ProgressLine } from "./progress-line.ts";
import { syncToEnd } from "./sync-to-end.ts";

const ENDPOINT_START_MS = 10_000;
const QUIET_MS = 1000;

export interface Attempt<Result> {
  result: Result;
  /** The guids of the workspaces that it wanted whole, and found syncing. */
  syncing: Iterable<string>;
}

/** The process ends with a command, so the sync and the embedding that an attempt starts are waited for, and it is made again. */
export async function whenComplete<Result>(
  sources: Sources,
  settings: Settings,
  attempt: () => Promise<Attempt<Result>>,
): Promise<Result> {
  const { indexer } = sources;
  const loading = indexer?.embedder.space().catch(() => {});
  // A local model may first have to be downloaded. An endpoint that is slow is done without.
  if (loading) await (settings.embeddingsUrl === undefined ? loading : endsWithin(loading, ENDPOINT_START_MS));
  let { result, syncing } = await attempt();
  const guids = [...syncing];
  for (const guid of guids) await syncToEnd(sources, settings, guid).catch((error) => warnOf(guid, error));
  if (guids.length > 0) ({ result } = await attempt());
  if (!indexer || indexer.embedder.isFailing) return result;

  const line = new ProgressLine();
  indexer.onProgress = (left) => line.show(`Embedding the notes: ${left} left`);
  if (!(await endsWithin(indexer.idle(), QUIET_MS))) line.show("Embedding the notes");
  await indexer.idle();
  line.clear();
  return (await attempt()).result;
}

/** The attempt is made all the same, and says itself what it lacks. */
function warnOf(guid: string, error: unknown): void {
  if (!isWikiError(error) && !(error instanceof StartError)) throw error;
  process.stderr.write(`tiro-graph: ${guid}: ${error.message}\n`);
}
