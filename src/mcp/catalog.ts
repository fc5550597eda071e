import type { Settings } from "../config/settings.ts";
import { foreseeRefusals } from "../execution/limits/foresee.ts";
import { stampOf } from "../operations/files.ts";
import { type OnFault, stopAtFault } from "../operations/operation.ts";
import { Registry } from "../operations/registry.ts";
import { schema } from "../schema/schema.ts";
import { listed } from "./listing.ts";
import type { Tool } from "./tool.ts";
import { buildToolbox } from "./toolbox.ts";

/** Polling sees what a watcher misses: a folder that is replaced, a swapped link, a network drive. */
const POLL_INTERVAL_MS = 1000;

/** The persisted queries and the tools that a gateway offers. Both are changed in place when their files change. */
export class Catalog {
  readonly persisted: Registry;
  readonly tools: Map<string, Tool>;
  readonly #settings: Settings;
  readonly #listeners: (() => void)[] = [];
  #stamp: string;
  #timer: NodeJS.Timeout | undefined;

  /** Throws a `StartError` for the first fault. */
  constructor(settings: Settings) {
    this.#settings = settings;
    this.#stamp = stampOf(settings.operations);
    ({ persisted: this.persisted, tools: this.tools } = this.#read(stopAtFault));
    this.#warnOfLimits();
  }

  /** Follows the operator's files until `close`, unless watching is off. */
  follow(): void {
    const { operations, watch } = this.#settings;
    if (watch && operations.length > 0)
      this.#timer = setInterval(() => this.#reloadIfChanged(), POLL_INTERVAL_MS).unref();
  }

  onToolsChanged(listener: () => void): void {
    this.#listeners.push(listener);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #read(onEmpty: OnFault): Pick<Catalog, "persisted" | "tools"> {
    const persisted = new Registry(this.#settings.operations, schema, stopAtFault, undefined, onEmpty);
    return { persisted, tools: listed(buildToolbox(persisted), this.#settings) };
  }

  #reloadIfChanged(): void {
    const { operations, log } = this.#settings;
    const stamp = stampOf(operations);
    if (stamp === this.#stamp) return;
    this.#stamp = stamp;
    try {
      // An empty path stops a start, where it is likely a typo. Here it means that its operations were removed.
      this.#adopt(this.#read((message) => log.warn({}, `${message}, so no operation is served from it`)));
    } catch (error) {
      log.error({}, `The operations were not reloaded, and the last good ones stay. ${(error as Error).message}`);
    }
  }

  #adopt({ persisted, tools }: Pick<Catalog, "persisted" | "tools">): void {
    const isListChanged = listingOf(tools) !== listingOf(this.tools);
    this.persisted.replaceWith(persisted);
    this.tools.clear();
    for (const [name, tool] of tools) this.tools.set(name, tool);
    this.#settings.log.info({ operations: persisted.added.length }, "Reloaded the operations");
    this.#warnOfLimits();
    if (isListChanged) for (const listener of this.#listeners) listener();
  }

  #warnOfLimits(): void {
    const refusals = new Set(this.persisted.added.flatMap((operation) => foreseeRefusals(operation, schema)));
    for (const refusal of refusals) this.#settings.log.warn({}, `A persisted query will fail when it runs. ${refusal}`);
  }
}

function listingOf(tools: Map<string, Tool>): string {
  return JSON.stringify(Array.from(tools.values(), ({ listing }) => listing));
}
