import type { ExecutionArgs, ExecutionResult } from "graphql";
import type { Settings } from "../config/settings.ts";
import type { Maybe } from "../primitives/maybe.ts";
import { Run, type RunLimits } from "../sources/run.ts";
import type { Sources } from "../sources/sources.ts";
import { Directory } from "../wiki/directory.ts";
import type { ExecutionContext } from "./context.ts";
import type { Executor } from "./executor.ts";
import { Meter } from "./limits/meter.ts";
import { meterSchema } from "./limits/metered-schema.ts";
import type { LargeResultSemaphore } from "./limits/semaphore.ts";
import { isLarge } from "./limits/size.ts";
import { TimeSlicer } from "./limits/time-slicer.ts";

/** A mirror's file may fail while it is read, and so may the one that replaces it. The third mirror is in memory. */
const MAX_RETRIES = 2;

/** Executes operations within their limits. Each gets its own `Run`, which holds its budget of calls and its open mirrors. */
export class Runner {
  readonly #sources: Sources;
  readonly #semaphore: LargeResultSemaphore;
  readonly #limits: RunLimits;

  constructor(sources: Sources, semaphore: LargeResultSemaphore, settings: Settings) {
    this.#sources = sources;
    this.#semaphore = semaphore;
    this.#limits = {
      maxCalls: settings.maxCalls,
      timeoutMs: settings.timeoutSeconds * 1000,
      freshMs: Math.min(settings.freshSeconds, settings.maxAgeSeconds) * 1000,
    };
  }

  /** Puts a new `Run` in the context, and ends it after `work`. */
  async withRun<Result>(context: ExecutionContext, work: (run: Run) => Maybe<Result>): Promise<Result> {
    const run = new Run(this.#limits, context);
    context.run = run;
    try {
      context.directory = new Directory(this.#sources, run);
      return await work(run);
    } finally {
      run.end();
    }
  }

  /** Gives one result: a query's, or that for one event of a subscription. */
  execute(execute: Executor, args: ExecutionArgs, retriesLeft = MAX_RETRIES): Promise<ExecutionResult> {
    const context = args.contextValue as ExecutionContext;
    meterSchema(args.schema);
    return this.withRun(context, async (run) => {
      const result = await this.#metered(context, run, () => execute(args, isLarge(context.estimate)));
      if (run.hasLostMirror && retriesLeft > 0) return this.execute(execute, args, retriesLeft - 1);
      context.isResultCurrent = run.proof();
      return Object.assign(result, { extensions: run.extensions() });
    });
  }

  /** An operation that exceeds a limit has no data, like one that is refused beforehand. */
  async #metered(context: ExecutionContext, run: Run, execute: () => Maybe<ExecutionResult>): Promise<ExecutionResult> {
    let slicer: TimeSlicer | undefined;
    try {
      return await new Promise((resolve, reject) => {
        slicer = new TimeSlicer({
          semaphore: this.#semaphore,
          timeoutMs: this.#limits.timeoutMs,
          request: context.request,
          onStop: (reason) => resolve({ errors: [reason] }),
        });
        run.resume = slicer.schedule.bind(slicer);
        context.meter = new Meter(context.selections, slicer);
        Promise.resolve(execute()).then(resolve, reject);
      });
    } finally {
      slicer?.end();
    }
  }
}
