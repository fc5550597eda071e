import type { Settings } from "../config/settings.ts";
import type { RequestContext } from "../execution/context.ts";
import type { Observer, Report } from "../execution/observer.ts";
import { describeSpan, inOperationSpan } from "./traces.ts";

const MAX_NAME_LENGTH = 128;

/** Passes on what the gateway does to its traces, its access log and its metrics. */
export function createObserver({ accessLog, log }: Settings, metrics?: Observer): Observer {
  const write = accessLog === true ? log.info.bind(log) : accessLog;
  return {
    around: inOperationSpan,
    operation: (whole, context) => {
      const report = withShortName(whole);
      metrics?.operation(report, context);
      describeSpan(report, context.tool);
      if (write) write(accessEntry(report, context), "access");
    },
    call: (route, status) => metrics?.call(route, status),
  };
}

/** A caller chooses an operation's name, and could fill a log with it. */
function withShortName(report: Report): Report {
  const { operationName = "" } = report;
  if (operationName.length <= MAX_NAME_LENGTH) return report;
  return { ...report, operationName: `${operationName.slice(0, MAX_NAME_LENGTH)}…` };
}

function accessEntry(report: Report, { requestId, caller, tool }: RequestContext): object {
  return {
    requestId,
    caller: caller?.id ?? null,
    operation: report.operationName ?? null,
    tool: tool ?? null,
    workspaces: report.workspaces,
    outcome: report.outcome,
    upstreamCalls: report.upstreamCalls,
    ms: Math.round(report.seconds * 1000),
  };
}
