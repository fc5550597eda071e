// Published as `tiro-graph/errors`. It imports nothing, so that a browser can load it.

/** Every value of `extensions.code` that the gateway adds to GraphQL's own, with the HTTP status nearest to it. */
export const WIKI_ERROR_STATUS = {
  WIKI_PLAN_REQUIRED: 402,
  WIKI_NOT_ACTIVATED: 402,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  AMBIGUOUS_NAME: 409,
  BAD_USER_INPUT: 400,
  RATE_LIMITED: 429,
  QUERY_TOO_COSTLY: 400,
  UPSTREAM_UNAVAILABLE: 503,
  UPSTREAM_CONTRACT: 502,
  WIKI_SYNCING: 503,
} as const;

export type WikiErrorCode = keyof typeof WIKI_ERROR_STATUS;

/** A page that a name may have meant. */
export interface Candidate {
  guid: string;
  name: string;
  pageType: string;
}

/** Why a workspace's wiki is closed, and where to open it. Each detail is null where Tiro gives none. */
export interface GateExtensions {
  code: "WIKI_PLAN_REQUIRED" | "WIKI_NOT_ACTIVATED";
  workspaceGuid: string;
  currentPlan: string | null;
  requiredPlans: string[] | null;
  actionUrl: string | null;
  statusCode: number;
}

/** The limits that an operation can pass. */
export type Limit =
  "tokens" | "depth" | "selections" | "objects" | "fields" | "upstreamCalls" | "time" | "sync" | "cacheMb";

/** The `extensions` of every expected failure, discriminated by `code`. */
export type WikiErrorExtensions =
  | GateExtensions
  | { code: "UNAUTHENTICATED" }
  | { code: "FORBIDDEN" }
  | { code: "NOT_FOUND"; candidates?: Candidate[] }
  | { code: "AMBIGUOUS_NAME"; candidates: Candidate[] }
  | { code: "BAD_USER_INPUT"; argument?: string }
  | { code: "RATE_LIMITED"; retryAfterSeconds: number }
  | { code: "QUERY_TOO_COSTLY"; limit: Limit; max: number }
  | { code: "UPSTREAM_UNAVAILABLE" }
  | { code: "UPSTREAM_CONTRACT"; route: string }
  | { code: "WIKI_SYNCING"; pagesDone: number; pagesTotal: number | null; retryAfterSeconds: number };

/** An entry of a response's `errors`, or a client's wrapper of one, whose code is among `Code`. */
export interface TypedError<Code extends WikiErrorCode = WikiErrorCode> {
  message: string;
  /** The field that met it. Absent where the whole operation was refused. */
  path?: readonly (string | number)[];
  extensions: WikiErrorExtensions & { code: Code };
}

/** What a guard keeps of the type that it was given. Nothing of `any`, which would swallow the narrower type. */
type Kept<Given> = 0 extends 1 & Given ? unknown : Given;

/**
 * Narrows a GraphQL error to one of the gateway's: to any of them, or to those with the given codes.
 *
 * @example
 * if (isWikiError(error, "RATE_LIMITED")) retryIn(error.extensions.retryAfterSeconds);
 * const expected = errors.filter(isWikiError);
 */
export function isWikiError<Code extends WikiErrorCode = WikiErrorCode, Given = unknown>(
  error: Given | Kept<Given>,
  ...rest: Code[] | [index: number, errors: readonly unknown[]]
): error is Kept<Given> & TypedError<Code> {
  // As a callback of `filter` or `find`, it is also passed an index and the list.
  const codes = typeof rest[0] === "number" ? [] : rest;
  const code = (error as { extensions?: { code?: unknown } | null } | null | undefined)?.extensions?.code;
  const wanted: unknown[] = codes.length > 0 ? codes : Object.keys(WIKI_ERROR_STATUS);
  return wanted.includes(code);
}

/** Narrows a GraphQL error to a closed wiki, for either reason. */
export function isGateError<Given>(
  error: Given | Kept<Given>,
): error is Kept<Given> & TypedError<GateExtensions["code"]> {
  return isWikiError(error, "WIKI_PLAN_REQUIRED", "WIKI_NOT_ACTIVATED");
}

/** An expected failure. Its message and extensions reach the caller; any other error is masked. */
export class WikiError extends Error implements TypedError {
  override readonly name = "WikiError";
  readonly extensions: WikiErrorExtensions;

  constructor(message: string, extensions: WikiErrorExtensions) {
    // Nothing reads its stack, and capturing one is most of the cost of a reply with thousands of errors.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
    this.extensions = extensions;
  }
}

/** A setting, folder or operation file that stops the gateway from starting. The message is one line that names it. */
export class StartError extends Error {
  override readonly name = "StartError";
}
