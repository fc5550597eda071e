import { LRUCache } from "lru-cache";

const MAX_BYTES = 48 * 2 ** 20;
const ENTRY_BYTES = 200;

/** Groups by name. To take a new scope is to drop all that was in the old. */
export type Scope = Map<string, Group>;

interface Group {
  scope: Scope;
  name: string;
  values: Map<string, unknown>;
  bytes: number;
}

/**
 * Keeps what was read lately as objects, since reading rows costs about as much as the rest of a warm request. One
 * cache bounds the scopes of all of a gateway's mirrors. Values lie in groups, which are dropped whole.
 */
export class HotCache {
  readonly lookups = { hit: 0, miss: 0 };
  /** Each group's size. */
  readonly #recent = new LRUCache<Group, number>({
    maxSize: MAX_BYTES,
    sizeCalculation: (bytes) => bytes,
    noDisposeOnSet: true,
    dispose: (_, { scope, name }) => scope.delete(name),
  });

  recall<Value>(scope: Scope, name: string, key: string, read: () => Value): Value {
    const known = scope.get(name);
    if (known?.values.has(key)) {
      this.lookups.hit++;
      this.#recent.get(known);
      return known.values.get(key) as Value;
    }
    this.lookups.miss++;
    const value = read();
    const group = scope.get(name) ?? { scope, name, values: new Map(), bytes: name.length * 2 };
    group.values.set(key, value);
    // Two bytes a character covers wide strings, or the objects around narrow ones.
    group.bytes += ENTRY_BYTES + 2 * (key.length + (JSON.stringify(value)?.length ?? 0));
    if (this.#recent.set(group, group.bytes).has(group)) scope.set(name, group);
    return value;
  }

  drop(scope: Scope, name: string): void {
    const group = scope.get(name);
    if (group) this.#recent.delete(group);
  }
}
