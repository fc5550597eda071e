import type { FormattedExecutionResult } from "graphql";
import type { Settings } from "../config/settings.ts";
import { isWikiError, StartError } from "../errors.ts";
import { openEngine, type Submission } from "../execution/engine.ts";
import type { Observer } from "../execution/observer.ts";
import type { Registry } from "../operations/registry.ts";
import { showProgress } from "./log.ts";
import { syncToEnd } from "./sync-to-end.ts";

/** Runs one operation for a command. The process ends with it, so a sync that it starts is waited for. */
export async function runOnce(
  settings: Settings,
  persisted: Registry,
  operation: Submission,
): Promise<FormattedExecutionResult> {
  let syncing: string[] = [];
  const observer: Observer = {
    operation: (report) => {
      syncing = report.syncing;
    },
    call: () => {},
  };
  const engine = await openEngine(settings, persisted, { observer, onProgress: showProgress });
  try {
    const result = await engine.run(operation);
    if (syncing.length === 0) return result;
    for (const guid of syncing) await syncToEnd(engine.sources, settings, guid).catch((error) => warnOf(guid, error));
    return await engine.run(operation);
  } finally {
    await engine.sources.close();
  }
}

/** The operation is run all the same, and says itself what it lacks. */
function warnOf(guid: string, error: unknown): void {
  if (!isWikiError(error) && !(error instanceof StartError)) throw error;
  process.stderr.write(`tiro-graph: ${guid}: ${error.message}\n`);
}
