import * as z from "zod";
import { WikiError } from "../../../errors.ts";
import type { Call, RouteName } from "./routes.ts";
import type { Reply } from "./transport.ts";

const optionalText = z.string().nullable().catch(null);
const nestedError = z.object({ error: z.object({ message: z.string() }) });
const continued = z.object({ nextCursor: z.string() });
const gateBody = z.object({
  error_code: optionalText,
  message: optionalText,
  current_plan: optionalText,
  required_plans: z.array(z.string()).nullable().catch(null),
  action_url: optionalText,
});

/** A success or a redirect that is not what the route should give. Often it is a proxy's, and the next reply is sound. */
export class MalformedReply extends WikiError {
  constructor(route: RouteName, difference: string) {
    const { message, extensions } = contractError(route, difference);
    super(message, extensions);
  }
}

/** A reply's data, or its typed error. Only the status decides which: Tiro's error bodies vary. */
export function readReply<Data>(call: Call<Data>, reply: Reply): Data {
  const { route, query } = call;
  const { status, body } = reply;
  if (status >= 400) throw statusError(call, reply);
  if (status !== 200) throw new MalformedReply(route, `HTTP ${status}${status >= 300 ? ", a redirect" : ""}`);
  if (reply.isOversized) throw new MalformedReply(route, "it is over 16 MB");
  if (body === undefined) throw new MalformedReply(route, "it is not JSON");
  const parsed = call.reply.safeParse(body);
  if (!parsed.success) throw new MalformedReply(route, describeMismatch(parsed.error, body));
  if (query.has("cursor") && query.get("cursor") === continued.safeParse(body).data?.nextCursor)
    throw new MalformedReply(route, "its nextCursor repeats");
  return parsed.data;
}

export function contractError(route: RouteName, difference: string): WikiError {
  return new WikiError(
    `Tiro's reply on ${route} is not as expected: ${difference}. Run \`tiro-graph doctor\` and report what it prints.`,
    { code: "UPSTREAM_CONTRACT", route },
  );
}

/** Names the first few fields that differ by path and type. Their values may be wiki text, and stay out. */
function describeMismatch(error: z.ZodError, body: unknown): string {
  const lines = error.issues.map((issue) => {
    const found = issue.path.reduce<unknown>((value, key) => (value as Record<PropertyKey, unknown>)?.[key], body);
    const path = z.core.toDotPath(issue.path).replace(/\[\d+\]/g, "[]") || "the body";
    return `${path} should be ${expectedType(issue)}, but is ${foundType(found)}`;
  });
  const distinct = [...new Set(lines)];
  return distinct.slice(0, 3).join("; ") + (distinct.length > 3 ? `; and ${distinct.length - 3} more` : "");
}

function expectedType(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_type") return issue.expected;
  if (issue.code === "invalid_format") return `a ${issue.format} string`;
  if (issue.code !== "invalid_union") return "in range";
  const branches = issue.errors
    .flat()
    .map((inner) => (inner.path.length > 0 ? `an object with ${inner.path.join(".")}` : expectedType(inner)));
  return [...new Set(branches)].join(" or ");
}

function foundType(value: unknown): string {
  if (value === undefined) return "missing";
  if (value === null) return "null";
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return "a number past 2^53";
  return Array.isArray(value) ? "array" : typeof value;
}

function statusError({ route, workspaceGuid }: Call<unknown>, { status, body }: Reply): WikiError {
  const message = nestedError.safeParse(body).data?.error.message;
  switch (status) {
    case 400:
    case 414:
    case 422:
    case 431:
      return new WikiError(`Tiro refused the request${message ? `: ${message}` : "."}`, { code: "BAD_USER_INPUT" });
    case 401:
      return new WikiError("Tiro refused the API key. A key has the form {id}.{secret}.", { code: "UNAUTHENTICATED" });
    case 402:
      return gateError(workspaceGuid ?? "", body, message);
    case 403:
      return new WikiError(
        `Tiro refused the route ${route}${message ? ` (${message})` : ""}. The API key lacks the workspace or the scope.`,
        { code: "FORBIDDEN" },
      );
  }
  if (status === 404 && NAMES_A_RESOURCE.has(route)) return new WikiError("No such page.", { code: "NOT_FOUND" });
  if (status >= 500 || status === 408) {
    return new WikiError(`Tiro answered with HTTP ${status}.`, { code: "UPSTREAM_UNAVAILABLE" });
  }
  return contractError(route, `HTTP ${status}`);
}

/** On any other route, a 404 means that the route itself is not there. */
const NAMES_A_RESOURCE = new Set<RouteName>([
  "workspaces/me",
  "notes/{guid}/paragraphs",
  "notes/{guid}/summaries/{id}",
  "pages/{guid}",
  "pages/{guid}/mentions",
  "graph/expand",
  "graph/around",
]);

function gateError(workspaceGuid: string, body: unknown, nestedMessage: string | undefined): WikiError {
  const gate = gateBody.safeParse(body).data;
  const namesOtherCode = /WIKI_NOT_ACTIVATED/i.test(gate?.error_code ?? JSON.stringify(body ?? null));
  return new WikiError(gate?.message ?? nestedMessage ?? "This workspace's wiki is closed.", {
    code: namesOtherCode ? "WIKI_NOT_ACTIVATED" : "WIKI_PLAN_REQUIRED",
    workspaceGuid,
    currentPlan: gate?.current_plan ?? null,
    requiredPlans: gate?.required_plans ?? null,
    actionUrl: gate?.action_url ?? null,
    statusCode: 402,
  });
}
