import type { FormattedExecutionResult } from "graphql";
import type { Settings } from "../config/settings.ts";
import { openEngine, type Submission } from "../execution/engine.ts";
import type { Observer } from "../execution/observer.ts";
import type { Registry } from "../operations/registry.ts";
import { showProgress } from "./log.ts";
import { whenComplete } from "./when-complete.ts";

/** It waits for the sync that the operation starts. */
export type RunToEnd = (operation: Submission) => Promise<FormattedExecutionResult>;

/** Opens the sources for as long as `work` takes. */
export async function withOperations<Result>(
  settings: Settings,
  persisted: Registry,
  work: (run: RunToEnd) => Promise<Result>,
): Promise<Result> {
  let syncing: string[] = [];
  const observer: Observer = {
    operation: (report) => {
      syncing = report.syncing;
    },
    call: () => {},
  };
  const { run, sources } = await openEngine(settings, persisted, { observer, onProgress: showProgress });
  try {
    return await work((operation) =>
      whenComplete(sources, settings, async () => ({ result: await run(operation), syncing })),
    );
  } finally {
    await sources.close();
  }
}

/** Undefined where no persisted query has that name or id. */
export function persistedQuery(persisted: Registry, name: string): Submission | undefined {
  const operation = persisted.find(name);
  return operation && { query: operation.text, operationName: operation.definition.name?.value, isPersisted: true };
}
