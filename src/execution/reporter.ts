import type { ExecutionResult } from "graphql";
import type { Log } from "../primitives/log.ts";
import type { Run } from "../sources/run.ts";
import type { RequestContext } from "./context.ts";
import type { Observer, Report } from "./observer.ts";

/** What the pipeline leaves in an operation's context for its report. */
export interface Reported extends RequestContext {
  startedAt?: number;
  run?: Run;
  operationName?: string;
  report?: Report;
}

/** Tells the observer and the debug log of each operation. Names and variables are the caller's text, and are not logged. */
export class Reporter {
  readonly #log: Log;
  readonly #observer: Observer | undefined;

  constructor(log: Log, observer: Observer | undefined) {
    this.#log = log;
    this.#observer = observer;
  }

  /** Wraps all the work for one operation, which must call `ended` or `repeated`. */
  around<Result>(context: Reported, work: () => Result): Result {
    context.startedAt = performance.now();
    return this.#observer?.around ? this.#observer.around(context, work) : work();
  }

  ended(context: Reported, { data, errors }: ExecutionResult): void {
    const { run, operationName } = context;
    const outcome = data === undefined ? "refused" : errors ? "partial" : "ok";
    const workspaces = [...(run?.workspaces ?? [])];
    const codes = errors && [...new Set(errors.map(({ extensions }) => extensions.code))];
    this.#tell(
      context,
      { outcome, operationName, workspaces, syncing: [...(run?.syncing ?? [])], upstreamCalls: run?.calls ?? 0 },
      codes,
    );
  }

  /** The operation was answered with the reply that an earlier one got. */
  repeated(context: Reported, earlier: Report): void {
    this.#tell(context, earlier);
  }

  #tell(context: Reported, report: Omit<Report, "seconds">, codes?: unknown[]): void {
    const { requestId, startedAt = 0 } = context;
    const { outcome, operationName, workspaces, syncing, upstreamCalls } = report;
    const ms = performance.now() - startedAt;
    context.report = { outcome, seconds: ms / 1000, operationName, workspaces, syncing, upstreamCalls };
    this.#observer?.operation(context.report, context);
    this.#log.debug({ requestId, outcome, codes, ms: Math.round(ms) }, "Answered an operation");
  }
}
