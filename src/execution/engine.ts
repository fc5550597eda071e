import { randomUUID } from "node:crypto";
import type { FormattedExecutionResult } from "graphql";
import { YogaServer } from "graphql-yoga";
import type { Settings } from "../config/settings.ts";
import type { Registry } from "../operations/registry.ts";
import type { Maybe } from "../primitives/maybe.ts";
import { schema } from "../schema/schema.ts";
import { openSources, type SourceHooks, type Sources } from "../sources/sources.ts";
import type { RequestContext } from "./context.ts";
import type { Observer } from "./observer.ts";
import { useBodyLimit } from "./use-body-limit.ts";
import { useDocumentLimits } from "./use-document-limits.ts";
import { useEtag } from "./use-etag.ts";
import { useMaskedErrors } from "./use-masked-errors.ts";
import { useOperation } from "./use-operation.ts";
import { ID_PARAMETERS, usePersisted } from "./use-persisted.ts";
import { useReport } from "./use-report.ts";
import { useResultLimits } from "./use-result-limits.ts";
import { useUrlParameters } from "./use-url-parameters.ts";

export interface Submission extends Partial<RequestContext> {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string;
  signal?: AbortSignal;
}

/** The one pipeline. HTTP hands it requests; MCP and the command line make requests for it in process. */
export interface Engine {
  readonly sources: Sources;
  handle(request: Request, context: RequestContext): Maybe<Response>;
  run(run: Submission): Promise<FormattedExecutionResult>;
}

export async function openEngine(
  settings: Settings,
  persisted: Registry,
  hooks: SourceHooks & { observer?: Observer } = {},
): Promise<Engine> {
  const sources = await openSources(settings, hooks);
  // `createYoga` would wrap this in an adapter for other servers, which copies each request's context at some cost.
  const yoga = new YogaServer<RequestContext, object>({
    schema,
    plugins: [
      useUrlParameters(),
      useBodyLimit(),
      usePersisted(persisted, settings.persistedOnly),
      useDocumentLimits(),
      useResultLimits(),
      useOperation(sources, settings),
      useMaskedErrors(settings.log),
      useReport(settings.log, hooks.observer),
      useEtag(),
    ],
    extraParamNames: ID_PARAMETERS,
    // Each of these is done by a plugin above or by the server around, or is not wanted.
    cors: false,
    graphiql: false,
    landingPage: false,
    logging: false,
    maskedErrors: false,
    maxRequestBodySize: false,
    multipart: false,
    parserAndValidationCache: false,
  });
  const handle: Engine["handle"] = (request, context) => {
    const work = (): Maybe<Response> => yoga.handle(request, context as Parameters<typeof yoga.handle>[1]);
    return hooks.observer?.around ? hooks.observer.around(context, work) : work();
  };

  return {
    sources,
    handle,
    run: async ({ query, variables, operationName, signal, requestId = randomUUID(), ...context }) => {
      const request = new yoga.fetchAPI.Request("http://localhost/graphql", {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ query, variables, operationName }),
        signal,
      });
      return (await handle(request, { requestId, ...context })).json();
    },
  };
}
