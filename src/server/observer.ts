import type { Settings } from "../config/settings.ts";
import type { Observer } from "../execution/observer.ts";

/** Passes on what the gateway does to all who keep a record of it. */
export function createObserver(_settings: Settings, metrics?: Observer): Observer {
  return {
    operation: (report, context) => metrics?.operation(report, context),
    call: (route, status) => metrics?.call(route, status),
  };
}
