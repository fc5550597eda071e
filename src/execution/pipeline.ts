import { createServerAdapter, type ServerAdapterPlugin } from "@whatwg-node/server";
import type { GraphQLSchema } from "graphql";
import { type Plugin, YogaServer } from "graphql-yoga";
import { LRUCache } from "lru-cache";
import type { Settings } from "../config/settings.ts";
import type { Registry } from "../operations/registry.ts";
import type { Maybe } from "../primitives/maybe.ts";
import type { RequestContext } from "./context.ts";
import { createExecutor } from "./executor.ts";
import { type Reporter, useReport } from "./reporter.ts";
import type { Runner } from "./runner.ts";
import { sendTimeoutMs } from "./streamed-body.ts";
import type { Listeners } from "./subscriptions/listeners.ts";
import { useEventStream } from "./subscriptions/use-event-stream.ts";
import { useSubscriptions } from "./subscriptions/use-subscriptions.ts";
import { useBodyLimit } from "./use-body-limit.ts";
import { useDocumentLimits } from "./use-document-limits.ts";
import { useEstimate } from "./use-estimate.ts";
import { useEtag } from "./use-etag.ts";
import { useMaskedErrors } from "./use-masked-errors.ts";
import { useKnownParameters, useUrlParameters } from "./use-parameters.ts";
import { usePersisted } from "./use-persisted.ts";

/** A parsed document takes up to some hundred times its text, so this keeps tens of megabytes at the very most. */
const CACHED_CHARACTERS = 300_000;

export type Handler = (request: Request, context: RequestContext) => Maybe<Response>;

/** What the pipelines of all schemas share. */
export interface Shared {
  settings: Settings;
  persisted: Registry;
  runner: Runner;
  reporter: Reporter;
  listeners: Listeners;
  /** The user's. */
  plugins: readonly Plugin[];
}

/** Yoga and its plugins for one schema, with their own caches of documents, estimates and compiled operations. */
export function createPipeline(schema: GraphQLSchema, shared: Shared): Handler {
  const { settings, persisted, runner, reporter, plugins } = shared;
  const execute = createExecutor();
  const yoga = new YogaServer<RequestContext, object>({
    schema,
    plugins: [
      useUrlParameters(),
      useBodyLimit(),
      usePersisted(persisted, settings.persistedOnly),
      useDocumentLimits(),
      useEstimate(),
      { onExecute: ({ setExecuteFn }) => setExecuteFn((args) => runner.execute(execute, args)) } satisfies Plugin,
      useSubscriptions(shared, execute),
      // Here they can wrap the functions that are set above, and their errors are masked and reported below.
      ...plugins,
      useKnownParameters(),
      useMaskedErrors(settings.log),
      useReport(reporter),
      useEtag(),
      useEventStream(sendTimeoutMs(settings)),
    ],
    parserAndValidationCache: {
      // Yoga's default caches are bounded by their number of entries, whatever their size.
      documentCache: new LRUCache({ maxSize: CACHED_CHARACTERS, sizeCalculation: (_, text) => text.length + 100 }),
      errorCache: { get: () => undefined, set: () => {} },
      validationCache: false,
    },
    // Each of these is done by a plugin above or by the server around, or is not wanted.
    cors: false,
    graphiql: false,
    landingPage: false,
    logging: false,
    maskedErrors: false,
    maxRequestBodySize: false,
    multipart: false,
  });
  const handle = yoga.handle as Handler;
  if (plugins.length === 0) return handle;
  // The adapter runs `onRequest` and `onResponse`. It costs some time, and no plugin of the gateway's own needs it.
  const options = { fetchAPI: yoga.fetchAPI, plugins: [...plugins] as ServerAdapterPlugin<RequestContext>[] };
  const adapter = createServerAdapter<RequestContext>(handle, options);
  return (request, context) => adapter.handleRequest(request, Object.assign(context, { waitUntil: adapter.waitUntil }));
}
