import type { RouteName } from "../tiro/routes.ts";

/** Told of what the gateway does, for its metrics. */
export interface Observer {
  /** `refused` is an operation that never began to run. */
  operation(outcome: "ok" | "partial" | "refused", seconds: number): void;
  /** The status is undefined where no reply came. */
  call(route: RouteName, status: number | undefined): void;
}
