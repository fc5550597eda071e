import type { ExecutionResult } from "graphql";
import { isAsyncIterable, type Plugin } from "graphql-yoga";
import type { RequestContext } from "./context.ts";
import type { Reporter } from "./reporter.ts";

/** Reports how each request ended. A subscription that has begun counts as answered, and reports its own events. */
export function useReport(reporter: Reporter): Plugin<object, RequestContext> {
  return {
    onResultProcess({ result, serverContext }): void {
      reporter.ended(serverContext, isAsyncIterable(result) ? { data: {} } : (result as ExecutionResult));
    },
  };
}
