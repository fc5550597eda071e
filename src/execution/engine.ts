import { randomUUID } from "node:crypto";
import { Request as LightRequest } from "@whatwg-node/fetch";
import type { FormattedExecutionResult, GraphQLSchema } from "graphql";
import type { Plugin } from "graphql-yoga";
import type { Settings } from "../config/settings.ts";
import type { Registry } from "../operations/registry.ts";
import { schema } from "../schema/schema.ts";
import { openSources, type SourceHooks, type Sources } from "../sources/sources.ts";
import type { RequestContext } from "./context.ts";
import { inChunks, isLargeReply } from "./large-reply.ts";
import { LargeResultSemaphore } from "./limits/semaphore.ts";
import type { Observer } from "./observer.ts";
import { createPipeline, type Handler } from "./pipeline.ts";
import { readResult } from "./read-result.ts";
import { Reporter } from "./reporter.ts";
import { withResponseCache } from "./response-cache.ts";
import { Runner } from "./runner.ts";
import { sendTimeoutMs } from "./streamed-body.ts";
import { Listeners } from "./subscriptions/listeners.ts";

export interface Submission extends Partial<RequestContext> {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string;
  signal?: AbortSignal;
}

export interface EngineHooks extends SourceHooks {
  observer?: Observer;
  /** The user's own Yoga plugins. With any, no reply is kept, so that they see every operation. */
  plugins?: readonly Plugin[];
}

/** The one pipeline. HTTP hands it requests; MCP and the command line make requests for it in process. */
export interface Engine {
  readonly sources: Sources;
  handle: Handler;
  /** Like `handle`, for another schema over the same resolvers. It shares the sources and the limits. Call it once. */
  handlerFor(schema: GraphQLSchema): Handler;
  run(submission: Submission): Promise<FormattedExecutionResult>;
  /** Ends each stream with an error that tells its client to subscribe again, and takes no new one. */
  endSubscriptions(): void;
}

export async function openEngine(settings: Settings, persisted: Registry, hooks: EngineHooks = {}): Promise<Engine> {
  const { observer, plugins = [] } = hooks;
  const sources = await openSources(settings, hooks);
  const semaphore = new LargeResultSemaphore();
  const listeners = new Listeners();
  const runner = new Runner(sources, semaphore, settings);
  const reporter = new Reporter(settings.log, observer);

  function handlerFor(served: GraphQLSchema): Handler {
    const pipeline = createPipeline(served, { settings, persisted, runner, reporter, listeners, plugins });
    const answer = plugins.length > 0 ? pipeline : withResponseCache(pipeline, persisted, reporter);
    return async (request, context) => {
      const reply = await reporter.around(context, () => answer(request, context));
      return isLargeReply(reply) ? inChunks(reply, request.signal, semaphore, sendTimeoutMs(settings)) : reply;
    };
  }
  const handle = handlerFor(schema);

  return {
    sources,
    handle,
    handlerFor,
    endSubscriptions: () => listeners.close(),
    run: async ({ query, variables, operationName, signal, requestId = randomUUID(), ...context }) => {
      const request = new LightRequest("http://localhost/graphql", {
        method: "POST",
        headers: { "content-type": "application/json", accept: "application/json" },
        body: JSON.stringify({ query, variables, operationName }),
        signal,
      });
      return readResult(await handle(request, { requestId, ...context }));
    },
  };
}
