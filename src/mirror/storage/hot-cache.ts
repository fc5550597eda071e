import { LRUCache } from "lru-cache";

const MAX_BYTES = 48 * 2 ** 20;
const ENTRY_BYTES = 200;

interface Group {
  values: Map<string, unknown>;
  bytes: number;
}

/**
 * Keeps what was read lately as objects, since reading rows costs about as much as the rest of a warm request. One
 * cache serves every mirror of a gateway. Values lie in groups, which are dropped whole.
 */
export class HotCache {
  readonly lookups = { hit: 0, miss: 0 };
  readonly #groups = new LRUCache<string, Group>({ maxSize: MAX_BYTES });
  #prefixes = 0;

  /** A prefix for groups' names that nobody else has. Taking a new one drops all that was under the old. */
  newPrefix(): string {
    return `${this.#prefixes++} `;
  }

  recall<Value>(groupName: string, key: string, read: () => Value): Value {
    const known = this.#groups.get(groupName)?.values;
    if (known?.has(key)) {
      this.lookups.hit++;
      return known.get(key) as Value;
    }
    this.lookups.miss++;
    const value = read();
    const { values, bytes } = this.#groups.peek(groupName) ?? { values: new Map(), bytes: groupName.length * 2 };
    // Two bytes a character covers wide strings, or the objects around narrow ones.
    const size = bytes + ENTRY_BYTES + 2 * (key.length + (JSON.stringify(value)?.length ?? 0));
    this.#groups.set(groupName, { values: values.set(key, value), bytes: size }, { size });
    return value;
  }

  drop(groupName: string): void {
    this.#groups.delete(groupName);
  }
}
