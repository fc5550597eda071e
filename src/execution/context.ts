import type { Caller } from "../config/options.ts";
import type { Context } from "../schema/builder.ts";
import type { Meter } from "./limits/meter.ts";
import type { Size } from "./limits/size.ts";
import type { Report } from "./observer.ts";
import type { Selections } from "./selections.ts";

/** What a transport knows of a request, and hands to the pipeline. */
export interface RequestContext {
  /** Repeated in a masked error and in its log line. */
  requestId: string;
  /** Absent on stdio and the command line. */
  caller?: Caller;
  /** When the caller's token expires, in epoch milliseconds. A subscription ends then. */
  expiresAt?: number;
  /** Asks again who the caller is. A subscription does so for each event; null ends it. */
  identifyAgain?: () => Promise<Caller | null>;
  /** The MCP tool that the operation runs for. */
  tool?: string;
  /** The caller asked for nothing cached. */
  readsThrough?: boolean;
  /** The document comes from the gateway itself, so `--persisted-only` has no say. */
  isPersisted?: boolean;
}

/** The same object, with what the pipeline's steps add to it for the report and the response cache. */
export interface OperationContext extends RequestContext, Partial<Context> {
  startedAt?: number;
  operationName?: string;
  report?: Report;
  /** True while executing the operation again would give the same result. Absent if that cannot be known. */
  isResultCurrent?: () => boolean;
  /** For an automatic persisted query: marks its document as recently used, and is false once that has been evicted. */
  isStillRegistered?: () => boolean;
}

/** The same object again, once the operation is valid and has been estimated. */
export interface ExecutionContext extends OperationContext {
  request: Request;
  selections: Selections;
  estimate: Size;
  meter?: Meter;
}
