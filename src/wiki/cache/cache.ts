import { LRUCache } from "lru-cache";

const CONFIRM_MS = 300_000;
/** What a slot costs in the maps that hold it. */
const SLOT_BYTES = 200;

export interface CacheSettings {
  freshMs: number;
  maxAgeMs: number;
  maxBytes: number;
}

interface Slot<Value> {
  key: string;
  value: Value;
  shelf: Map<string, unknown>;
}

/** Roughly the heap that parsed JSON takes: two bytes a character covers wide strings, or the objects around them. */
export function weigh(json: unknown): number {
  return JSON.stringify(json).length * 2;
}

/** One byte bound over all that the gateway keeps. It has no lookup of its own: only a shelf finds what it put there. */
export class Cache {
  /** How old the last check for changes, a search or a slice may be. */
  readonly freshMs: number;
  /** How long a row is served without being seen again. */
  readonly confirmMs: number;
  readonly maxAgeMs: number;
  readonly maxBytes: number;
  readonly lookups = { hit: 0, miss: 0 };
  readonly #recency: LRUCache<Slot<unknown>, true>;

  constructor({ freshMs, maxAgeMs, maxBytes }: CacheSettings) {
    this.freshMs = Math.min(freshMs, maxAgeMs);
    this.confirmMs = Math.min(CONFIRM_MS, maxAgeMs);
    this.maxAgeMs = maxAgeMs;
    this.maxBytes = maxBytes;
    this.#recency = new LRUCache({ maxSize: maxBytes, dispose: (_, slot) => slot.shelf.delete(slot.key) });
  }

  get bytes(): number {
    return this.#recency.calculatedSize;
  }

  shelf<Value>(): Shelf<Value> {
    const slots = new Map<string, Slot<Value>>();
    const remove = (key: string): void => {
      const slot = slots.get(key);
      if (slot) this.#recency.delete(slot);
    };
    return {
      get: (key) => {
        const slot = slots.get(key);
        this.lookups[slot && this.#recency.get(slot) ? "hit" : "miss"]++;
        return slot?.value;
      },
      peek: (key) => slots.get(key)?.value,
      set: (key, value, bytes) => {
        remove(key);
        const size = SLOT_BYTES + key.length * 2 + bytes;
        if (size > this.maxBytes) return;
        const slot = { key, value, shelf: slots };
        slots.set(key, slot);
        this.#recency.set(slot, true, { size });
      },
      delete: remove,
      clear: () => [...slots.keys()].forEach(remove),
    };
  }
}

/** A private map whose entries may be evicted at any time. */
export interface Shelf<Value> {
  get(key: string): Value | undefined;
  /** `get`, without counting as a use. */
  peek(key: string): Value | undefined;
  set(key: string, value: Value, bytes: number): void;
  delete(key: string): void;
  clear(): void;
}

/** A shelf outside the cache, for what one operation reads through. */
export function scratchShelf<Value>(): Shelf<Value> {
  const values = new Map<string, Value>();
  return {
    get: (key) => values.get(key),
    peek: (key) => values.get(key),
    set: (key, value) => values.set(key, value),
    delete: (key) => values.delete(key),
    clear: () => values.clear(),
  };
}
