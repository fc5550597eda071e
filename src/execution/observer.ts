import type { RouteName } from "../sources/tiro/rest/routes.ts";
import type { RequestContext } from "./context.ts";

/** How one operation went. It holds no variable and no wiki text. */
export interface Report {
  /** `refused` is an operation that never began to run. */
  outcome: "ok" | "partial" | "refused";
  seconds: number;
  operationName?: string;
  /** The guids of the workspaces that it read. */
  workspaces: string[];
  /** Those of them whose sync it needed, and found incomplete. */
  syncing: string[];
  upstreamCalls: number;
}

/** Told of what the gateway does, for its metrics, traces and access log. */
export interface Observer {
  /** Wraps all the work for one operation, which ends with a call of `operation`. */
  around?<Result>(context: RequestContext, work: () => Result): Result;
  operation(report: Report, context: RequestContext): void;
  /** The status is undefined where no reply came. */
  call(route: RouteName, status: number | undefined): void;
}
