import type { ExecutionResult } from "graphql";
import type { Plugin } from "graphql-yoga";
import type { Log } from "../log.ts";
import type { RequestContext } from "./context.ts";
import type { Observer } from "./observer.ts";

/** Tells the metrics and the debug log how each request ended. Names and variables are the caller's text, and stay out. */
export function useReport(
  log: Log,
  observer: Observer | undefined,
): Plugin<object, RequestContext & { startedAt?: number }> {
  return {
    onRequestParse({ serverContext }): void {
      serverContext.startedAt = performance.now();
    },
    onResultProcess({ result, serverContext: { requestId, startedAt = 0 } }): void {
      const { data, errors } = result as ExecutionResult;
      const outcome = data === undefined ? "refused" : errors ? "partial" : "ok";
      const ms = performance.now() - startedAt;
      observer?.operation(outcome, ms / 1000);
      const codes = errors && [...new Set(errors.map(({ extensions }) => extensions.code))];
      log.debug({ requestId, outcome, codes, ms: Math.round(ms) }, "Answered an operation");
    },
  };
}
