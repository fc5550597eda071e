/** What a transport knows of a request, and hands to the pipeline. */
export interface RequestContext {
  /** Repeated in a masked error and in its log line. */
  requestId: string;
  /** The caller's own Tiro key, under `--passthrough`. */
  credential?: string;
  /** The caller asked for nothing cached. */
  readsThrough?: boolean;
  /** The document comes from the gateway itself, so `--persisted-only` has no say. */
  isPersisted?: boolean;
}
