import { type ExecutionResult, GraphQLError } from "graphql";
import { isAsyncIterable, mapAsyncIterator, type Plugin } from "graphql-yoga";
import { WikiError } from "../errors.ts";
import type { Log } from "../primitives/log.ts";
import type { RequestContext } from "./context.ts";

/** One fault can fail thousands of fields. */
const MAX_LOGGED = 3;

/**
 * Hides every error that is not the gateway's own or GraphQL's, and logs it under the request's id. Yoga's own masking
 * would hide a `WikiError` too, and knows no request.
 */
export function useMaskedErrors(log: Log): Plugin<object, RequestContext> {
  function mask<Result extends ExecutionResult>(result: Result, { signal }: Request, requestId: string): Result {
    if (!result.errors) return result;
    let logged = 0;
    const errors = result.errors.map((error) => {
      const cause = rootCause(error);
      if (cause instanceof WikiError) return error;
      const coded = cause instanceof GraphQLError ? withCode(error) : undefined;
      if (coded) return coded;
      // A body that its sender broke off ends up here, and is no fault.
      if (!signal.aborted && logged++ < MAX_LOGGED) logUnexpected(log, cause, requestId);
      const { message, extensions } = masked(requestId);
      // Yoga takes `unexpected` out again, and sends HTTP 500 for it where there is no data.
      return new GraphQLError(message, {
        nodes: error.nodes,
        path: error.path,
        extensions: { ...extensions, unexpected: true },
      });
    });
    return { ...result, errors };
  }

  return {
    onResultProcess({ request, result, setResult, serverContext: { requestId } }): void {
      if (isAsyncIterable(result)) setResult(mapAsyncIterator(result, (each) => mask(each, request, requestId)));
      else if (!Array.isArray(result)) setResult(mask(result, request, requestId));
    },
  };
}

/** At a field, GraphQL's own errors have no code. One about an argument is the caller's doing, and any other is a bug. */
function withCode(error: GraphQLError): GraphQLError | undefined {
  const { message, nodes, path, extensions } = error;
  if (!path || extensions.code) return error;
  const argument = /^Argument "(\w+)"/.exec(message)?.[1];
  if (!argument) return undefined;
  return new GraphQLError(message, { nodes, path, extensions: { code: "BAD_USER_INPUT", argument } });
}

/** All that a caller learns of an unexpected error. */
export function masked(requestId: string): { message: string; extensions: { code: string; requestId: string } } {
  return {
    message: `Unexpected error. The gateway's log has it under request ${requestId}.`,
    extensions: { code: "INTERNAL_SERVER_ERROR", requestId },
  };
}

/** The message may quote wiki text, so only the kind of error and its place in the code are logged. */
export function logUnexpected(log: Log, error: unknown, requestId?: string): void {
  const { name, stack = "", message } = error instanceof Error ? error : new Error();
  const frames = stack.replace(message, "").match(/(?<=^\s+at ).+/gm);
  log.error({ requestId, error: name, frames }, "Unexpected error");
}

function rootCause(error: Error): Error {
  return error instanceof GraphQLError && error.originalError ? rootCause(error.originalError) : error;
}
