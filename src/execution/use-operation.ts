import type { Plugin, YogaInitialContext } from "graphql-yoga";
import type { Context } from "../schema/builder.ts";
import type { Settings } from "../settings.ts";
import { Directory } from "../wiki/directory.ts";
import { Operation } from "../wiki/operation.ts";
import type { RequestContext } from "./context.ts";
import { createExecutor } from "./executor.ts";
import type { Sources } from "./sources.ts";

/** Gives each operation its own way to the wikis, with its own loaders and limits, and reports the calls it made. */
export function useOperation(sources: Sources, settings: Settings): Plugin<Context & RequestContext> {
  const limits = { maxCalls: settings.maxCalls, timeoutMs: settings.timeoutSeconds * 1000 };
  const execute = createExecutor();
  const cachesNothing = sources.cache.freshMs === 0;

  return {
    onExecute({ setExecuteFn }): void {
      setExecuteFn(async (args) => {
        const context = args.contextValue as Context & RequestContext & YogaInitialContext;
        const operation = new Operation(limits, context.request, cachesNothing || context.readsThrough === true);
        const { accounts, release } = sources.lease(context.credential);
        context.directory = new Directory(accounts, operation);
        try {
          const result = await execute(args);
          return { ...result, extensions: { cost: { upstreamCalls: operation.calls } } };
        } finally {
          operation.end();
          release();
        }
      });
    },
  };
}
