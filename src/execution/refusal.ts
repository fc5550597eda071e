import { GraphQLError } from "graphql";
import type { Limit } from "../errors.ts";

/**
 * An error that keeps an operation from starting. As GraphQL over HTTP asks, its status is sent only to a client that
 * accepts `application/graphql-response+json`; any other gets 200.
 */
export function refusal(
  message: string,
  extensions: { code: string } & Record<string, unknown>,
  status = 400,
): GraphQLError {
  return new GraphQLError(message, { extensions: { ...extensions, http: { status, spec: true } } });
}

export function tooCostly(limit: Limit, max: number, message: string): GraphQLError {
  return refusal(message, { code: "QUERY_TOO_COSTLY", limit, max });
}

/** A request that is not well-formed GraphQL over HTTP. */
export function badRequest(message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code: "BAD_REQUEST", http: { status: 400 } } });
}

/** Nobody reads it, but a stopped operation needs a result. */
export function callerLeft(): GraphQLError {
  return refusal("The caller left before the operation ended.", { code: "BAD_REQUEST" });
}
