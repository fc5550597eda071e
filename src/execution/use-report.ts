import type { ExecutionResult } from "graphql";
import type { Plugin } from "graphql-yoga";
import type { Log } from "../primitives/log.ts";
import type { Run } from "../sources/run.ts";
import type { RequestContext } from "./context.ts";
import type { Observer } from "./observer.ts";

/** Tells the metrics and the debug log how each request ended. Names and variables are the caller's text, and stay out. */
export function useReport(
  log: Log,
  observer: Observer | undefined,
): Plugin<object, RequestContext & { startedAt?: number; run?: Run; operationName?: string }> {
  return {
    onRequestParse({ serverContext }): void {
      serverContext.startedAt = performance.now();
    },
    onResultProcess({ result, serverContext }): void {
      const { requestId, startedAt = 0, run, operationName } = serverContext;
      const { data, errors } = result as ExecutionResult;
      const outcome = data === undefined ? "refused" : errors ? "partial" : "ok";
      const ms = performance.now() - startedAt;
      observer?.operation(
        {
          outcome,
          seconds: ms / 1000,
          operationName,
          workspaces: [...(run?.workspaces ?? [])],
          upstreamCalls: run?.calls ?? 0,
        },
        serverContext,
      );
      const codes = errors && [...new Set(errors.map(({ extensions }) => extensions.code))];
      log.debug({ requestId, outcome, codes, ms: Math.round(ms) }, "Answered an operation");
    },
  };
}
