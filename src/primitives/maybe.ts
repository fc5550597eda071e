/** A value that is at hand, or on its way. Cached data stays synchronous, which saves a promise for every field. */
export type Maybe<T> = T | Promise<T>;

type Resolved<Values> = { -readonly [Index in keyof Values]: Awaited<Values[Index]> };

/** `then`, without making a promise where there was none. */
export function after<T, U>(value: Maybe<T>, next: (value: T) => Maybe<U>): Maybe<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** `Promise.all`, without making a promise where there was none. */
export function all<Values extends readonly unknown[]>(values: Values): Maybe<Resolved<Values>> {
  return values.some((value) => value instanceof Promise) ? Promise.all(values) : (values as Resolved<Values>);
}

/** Gives a rejected promise where `work` throws, so that one item of an `all` cannot leave the others' failures unhandled. */
export function settled<T>(work: () => Maybe<T>): Maybe<T> {
  try {
    return work();
  } catch (error) {
    return Promise.reject(error);
  }
}
