import type { Plugin, YogaInitialContext } from "graphql-yoga";
import type { Settings } from "../config/settings.ts";
import type { Context } from "../schema/builder.ts";
import { Run } from "../sources/run.ts";
import type { Sources } from "../sources/sources.ts";
import { Directory } from "../wiki/directory.ts";
import type { RequestContext } from "./context.ts";
import { createExecutor } from "./executor.ts";

/** Gives each operation its own way to the wikis, with its own loaders and limits, and reports the calls it made. */
export function useOperation(sources: Sources, settings: Settings): Plugin<Context & RequestContext> {
  const limits = {
    maxCalls: settings.maxCalls,
    timeoutMs: settings.timeoutSeconds * 1000,
    freshMs: Math.min(settings.freshSeconds, settings.maxAgeSeconds) * 1000,
  };
  const execute = createExecutor();

  return {
    onExecute({ setExecuteFn }): void {
      setExecuteFn(async (args) => {
        const context = args.contextValue as Context & RequestContext & YogaInitialContext;
        const run = new Run(limits, context);
        context.run = run;
        context.directory = new Directory(sources, run);
        try {
          const result = await execute(args);
          return { ...result, extensions: run.extensions() };
        } finally {
          run.end();
        }
      });
    },
  };
}
