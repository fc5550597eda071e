import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any component. */
export class Store<Value> {
  value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.value = value;
  }

  set(value: Value): void {
    this.value = value;
    for (const listener of [...this.#listeners]) listener();
  }

  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

/** The store's value. The component renders again whenever it is set. */
export function useStore<Value>(store: Store<Value>): Value {
  const [, render] = useState(0);
  const { value } = store;
  useLayoutEffect(() => {
    const update = (): void => render((times) => times + 1);
    if (store.value !== value) update();
    return store.listen(update);
  }, [store]);
  return value;
}
