import type { ExecutionResult } from "graphql";
import { isAsyncIterable, type Plugin } from "graphql-yoga";
import type { Log } from "../primitives/log.ts";
import type { OperationContext } from "./context.ts";
import type { Observer, Report } from "./observer.ts";

/** Tells the observer and the debug log of each operation. Names and variables are the caller's text, and are not logged. */
export class Reporter {
  readonly #log: Log;
  readonly #observer: Observer | undefined;

  constructor(log: Log, observer: Observer | undefined) {
    this.#log = log;
    this.#observer = observer;
  }

  /** Wraps all the work for one operation, which must call `ended` or `repeated`. */
  around<Result>(context: OperationContext, work: () => Result): Result {
    context.startedAt = performance.now();
    return this.#observer?.around ? this.#observer.around(context, work) : work();
  }

  ended(context: OperationContext, { data, errors }: ExecutionResult): void {
    const { run, operationName } = context;
    const outcome = data === undefined ? "refused" : errors ? "partial" : "ok";
    const workspaces = [...(run?.workspaces ?? [])];
    const codes = errors && [...new Set(errors.map(({ extensions }) => extensions.code))];
    this.#report(
      context,
      { outcome, operationName, workspaces, syncing: [...(run?.syncing ?? [])], upstreamCalls: run?.calls ?? 0 },
      codes,
    );
  }

  /** The operation was answered with the reply that an earlier one got. */
  repeated(context: OperationContext, earlier: Report): void {
    this.#report(context, earlier);
  }

  #report(context: OperationContext, report: Omit<Report, "seconds">, codes?: unknown[]): void {
    const { requestId, startedAt = 0 } = context;
    const { outcome, operationName, workspaces, syncing, upstreamCalls } = report;
    const ms = performance.now() - startedAt;
    context.report = { outcome, seconds: ms / 1000, operationName, workspaces, syncing, upstreamCalls };
    this.#observer?.operation(context.report, context);
    this.#log.debug({ requestId, outcome, codes, ms: Math.round(ms) }, "Answered an operation");
  }
}

/** Reports how each request ended. A subscription that has begun counts as answered, and reports its own events. */
export function useReport(reporter: Reporter): Plugin<object, OperationContext> {
  return {
    onResultProcess({ result, serverContext }): void {
      reporter.ended(serverContext, isAsyncIterable(result) ? { data: {} } : (result as ExecutionResult));
    },
  };
}
