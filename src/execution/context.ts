import type { Caller } from "../config/options.ts";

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
