import type { CallToolResult } from "@modelcontextprotocol/server";
import type { GraphQLFormattedError } from "graphql";
import { isGateError, isWikiError, WIKI_ERROR_STATUS } from "../errors.ts";
import { append } from "../primitives/lists.ts";
import { snakeCase } from "./tool.ts";

/** An agent's context is small, and one cause can fail hundreds of fields alike. */
export const MAX_ERRORS = 20;
const OTHER_STATUS: Record<string, number> = { INTERNAL_SERVER_ERROR: 500, REQUEST_ENTITY_TOO_LARGE: 413 };

/**
 * A failed call, in Tiro's envelope. It has no `structuredContent`: some clients check that against the output schema
 * even here, and would hide the error behind a mismatch.
 */
export function failure(
  errors: readonly [GraphQLFormattedError, ...GraphQLFormattedError[]],
  data?: unknown,
): CallToolResult {
  const causeOf = ({ message, extensions }: GraphQLFormattedError): string => `${extensions?.code} ${message}`;
  const byCause = new Map<string, GraphQLFormattedError[]>();
  for (const error of errors) append(byCause, causeOf(error), error);
  const listed = [...byCause.values()].slice(0, MAX_ERRORS);
  const partial = holdsData(data) && {
    data,
    errors: listed.map(([error = errors[0], ...alike]) => ({
      ...describe(error),
      path: error.path,
      ...(alike.length > 0 && { count: alike.length + 1 }),
    })),
    ...(byCause.size > MAX_ERRORS && { errors_left_out: byCause.size - MAX_ERRORS }),
  };
  const envelope = { success: false, ...describe(errors[0]), ...partial };
  return { isError: true, content: [{ type: "text", text: JSON.stringify(envelope) }] };
}

function describe(error: GraphQLFormattedError): object {
  const { code = "BAD_REQUEST", ...details } = error.extensions ?? {};
  // A gate has exactly the keys that Tiro gives it.
  if (isGateError(error)) delete details.workspaceGuid;
  return {
    error_code: code,
    message: error.message,
    ...Object.fromEntries(Object.entries(details).map(([key, value]) => [snakeCase(key), value])),
    status_code: isWikiError(error) ? WIKI_ERROR_STATUS[error.extensions.code] : (OTHER_STATUS[String(code)] ?? 400),
  };
}

function holdsData(value: unknown): boolean {
  if (value === null || typeof value !== "object") return value != null;
  return Object.entries(value).some(([key, inner]) => key !== "__typename" && holdsData(inner));
}
