import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Observer, Report } from "../execution/observer.ts";
import type { SyncState } from "../sources/source.ts";
import type { Sources } from "../sources/sources.ts";
import type { SharingState } from "../sources/tiro/shared/shared-mirror.ts";

let processRegistry: Registry | undefined;

/** Its monitors cannot be stopped, so all gateways of a process share one. */
function processMetrics(): Registry {
  if (!processRegistry) {
    processRegistry = new Registry();
    collectDefaultMetrics({ register: processRegistry });
  }
  return processRegistry;
}

/** Every label comes from a short, fixed list: none holds a name, a guid or a key. */
export class Metrics implements Observer {
  readonly #registry = Registry.merge([processMetrics()]);
  readonly #operations = new Counter({
    ...this.#named("operations_total", "Operations, by outcome: ok, partial (data with errors) or refused."),
    labelNames: ["outcome"],
  });
  readonly #durations = new Histogram({
    ...this.#named("operation_duration_seconds", "How long operations took."),
    buckets: [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30],
  });
  readonly #calls = new Counter({
    ...this.#named(
      "upstream_calls_total",
      "Calls to Tiro, by route and HTTP status. The status is none where no reply came.",
    ),
    labelNames: ["route", "status"],
  });
  readonly #hits = new Counter(
    this.#named("cache_hits_total", "Reads of a mirror that were answered from objects in memory."),
  );
  readonly #misses = new Counter(this.#named("cache_misses_total", "Reads of a mirror that went to its database."));
  readonly #bytes = new Gauge(this.#named("cache_bytes", "The size of the Tiro mirrors that are in memory."));
  readonly #budgetLeft = new Gauge(
    this.#named("budget_left", "Calls left this minute, for the key with the fewest. +Inf with no key."),
  );
  readonly #syncs = new Gauge({
    ...this.#named("syncs", "Syncs from Tiro that have begun, by state: complete, running or stuck."),
    labelNames: ["state"],
  });
  readonly #pagesDone = new Gauge(this.#named("sync_pages_done", "Pages that those syncs have read."));
  readonly #pagesKnown = new Gauge(this.#named("sync_pages_known", "Pages that those syncs have listed."));
  readonly #shared = new Gauge({
    ...this.#named(
      "shared_mirrors",
      "Mirrors that replicas share, by this one's role: holder, follower, or alone while Redis is away or full.",
    ),
    labelNames: ["role"],
  });
  readonly #lagEntries = new Gauge(
    this.#named("shared_lag_entries", "Entries in Redis that this replica has yet to take."),
  );
  readonly #lagSeconds = new Gauge(
    this.#named("shared_lag_seconds", "For how long this replica has not been level with Redis."),
  );

  constructor() {
    // A series that first appears at 1 shows no increase.
    for (const outcome of ["ok", "partial", "refused"]) this.#operations.inc({ outcome }, 0);
  }

  operation({ outcome, seconds }: Report): void {
    this.#operations.inc({ outcome });
    this.#durations.observe(seconds);
  }

  call(route: string, status: number | undefined): void {
    this.#calls.inc({ route, status: status ?? "none" });
  }

  async respond({ mirrors, keys }: Sources): Promise<Response> {
    for (const [counter, count] of [
      [this.#hits, mirrors.hot.lookups.hit],
      [this.#misses, mirrors.hot.lookups.miss],
    ] as const) {
      counter.reset();
      counter.inc(count);
    }
    this.#bytes.set(mirrors.bytes);
    this.#budgetLeft.set(Math.min(...keys().map(({ budgetLeft }) => budgetLeft)));
    this.#showSyncs(keys().flatMap((key) => key.syncs()));
    this.#showSharing(keys().flatMap((key) => key.sharing()));
    return new Response(await this.#registry.metrics(), { headers: { "content-type": this.#registry.contentType } });
  }

  #showSyncs(syncs: SyncState[]): void {
    for (const state of ["complete", "running", "stuck"]) this.#syncs.set({ state }, 0);
    for (const { isComplete, isStuck } of syncs)
      this.#syncs.inc({ state: isComplete ? "complete" : isStuck ? "stuck" : "running" });
    this.#pagesDone.set(syncs.reduce((sum, { pagesDone }) => sum + pagesDone, 0));
    this.#pagesKnown.set(syncs.reduce((sum, { pagesTotal }) => sum + (pagesTotal ?? 0), 0));
  }

  #showSharing(states: SharingState[]): void {
    for (const role of ["holder", "follower", "alone"]) this.#shared.set({ role }, 0);
    for (const { isShared, holdsLease } of states)
      this.#shared.inc({ role: !isShared ? "alone" : holdsLease ? "holder" : "follower" });
    this.#lagEntries.set(states.reduce((sum, { lagEntries }) => sum + lagEntries, 0));
    this.#lagSeconds.set(Math.max(0, ...states.map(({ lagSeconds }) => lagSeconds)));
  }

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `tiro_graph_${name}`, help, registers: [this.#registry] };
  }
}
