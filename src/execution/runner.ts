import type { ExecutionArgs, ExecutionResult } from "graphql";
import type { Settings } from "../config/settings.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { Context } from "../schema/builder.ts";
import { Run, type RunLimits } from "../sources/run.ts";
import type { Sources } from "../sources/sources.ts";
import { Directory } from "../wiki/directory.ts";
import type { RequestContext } from "./context.ts";
import type { Executor } from "./executor.ts";
import type { Lanes } from "./limits/lanes.ts";
import { Meter } from "./limits/meter.ts";
import { meterSchema } from "./limits/metered-schema.ts";
import { Pace } from "./limits/pace.ts";
import { isLarge, type Size } from "./limits/size.ts";
import type { Selections } from "./selections.ts";

/** A mirror's file may fail under a run, and so may the one that replaces it. Memory then takes over. */
const MAX_REPEATS = 2;

/** The context of an operation that is valid and has passed the estimate. Each run adds its own parts. */
export interface Admitted extends RequestContext, Partial<Context> {
  request: Request;
  operationName?: string;
  selections: Selections;
  estimate: Size;
  meter?: Meter;
  /** True while the last run would give the same result. Undefined if that cannot be known. */
  proof?: () => boolean;
}

/** Starts and ends runs. Each has its own way to the wikis, with its own loaders and limits. */
export class Runner {
  readonly #sources: Sources;
  readonly #lanes: Lanes;
  readonly #limits: RunLimits;

  constructor(sources: Sources, lanes: Lanes, settings: Settings) {
    this.#sources = sources;
    this.#lanes = lanes;
    this.#limits = {
      maxCalls: settings.maxCalls,
      timeoutMs: settings.timeoutSeconds * 1000,
      freshMs: Math.min(settings.freshSeconds, settings.maxAgeSeconds) * 1000,
    };
  }

  /** Does `work` within a new run, which is put in the context. */
  async within<Result>(context: Admitted, work: (run: Run) => Maybe<Result>): Promise<Result> {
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
  execute(execute: Executor, args: ExecutionArgs, repeatsLeft = MAX_REPEATS): Promise<ExecutionResult> {
    const context = args.contextValue as Admitted;
    meterSchema(args.schema);
    return this.within(context, async (run) => {
      const result = await this.#metered(context, run, () => execute(args, isLarge(context.estimate)));
      if (run.hasLostMirror && repeatsLeft > 0) return this.execute(execute, args, repeatsLeft - 1);
      context.proof = run.proof();
      return Object.assign(result, { extensions: run.extensions() });
    });
  }

  /** A run that passes a limit has no data, like one that is refused beforehand. */
  async #metered(context: Admitted, run: Run, execute: () => Maybe<ExecutionResult>): Promise<ExecutionResult> {
    let pace: Pace | undefined;
    try {
      return await new Promise((resolve, reject) => {
        pace = new Pace({
          lanes: this.#lanes,
          timeoutMs: this.#limits.timeoutMs,
          request: context.request,
          onStop: (reason) => resolve({ errors: [reason] }),
        });
        run.resume = pace.inOrder.bind(pace);
        context.meter = new Meter(context.selections, pace);
        Promise.resolve(execute()).then(resolve, reject);
      });
    } finally {
      pace?.end();
    }
  }
}
