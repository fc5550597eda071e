// A visit is one entry of the browser's history, with all that Back needs to show it as it was left.
import { useState } from "preact/hooks";
import { Store } from "../store.ts";
import { currentPlace, hrefOf, type Place } from "./place.ts";

export interface Visit {
  id: number;
  /** Its loaded data, and whatever `useKept` holds. */
  shelf: Map<string, unknown>;
  scrollTop?: number;
  /** Which of the panel's links and controls had the keyboard. */
  focus?: number;
}

const MOST_VISITS = 50;
const visits = new Map<number, Visit>();

export const here = new Store<{ place: Place; visit: Visit }>({ place: {}, visit: { id: 0, shelf: new Map() } });

/** Shows the browser's current entry. */
export function arrive(): void {
  // An id from before a reload is still in the history, and must not meet a new one.
  const id: number = history.state?.visit ?? Math.random();
  if (!history.state?.visit) history.replaceState({ visit: id }, "");
  const visit = visits.get(id) ?? { id, shelf: new Map() };
  visits.delete(id);
  visits.set(id, visit);
  for (const old of [...visits.keys()].slice(0, -MOST_VISITS)) visits.delete(old);
  here.set({ place: currentPlace(), visit });
}

export function go(place: Place): void {
  const href = hrefOf(place);
  history[href === location.search ? "replaceState" : "pushState"](null, "", href);
  arrive();
}

/** Changes the address within a visit, as a filter does. The panel stays where it is. */
export function refine(change: Place): void {
  history.replaceState(history.state, "", hrefOf({ ...here.value.place, ...change }));
  arrive();
}

/** Drops all that was loaded, so that Back shows none of it to the next reader. */
export function forgetVisits(): void {
  visits.clear();
  arrive();
}

/** Like `useState`, but the value lasts as long as the visit. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [{ shelf }] = useState(here.value.visit);
  const [value, setValue] = useState(shelf.has(name) ? (shelf.get(name) as Value) : initial);
  return [
    value,
    (next) => {
      shelf.set(name, next);
      setValue(next);
    },
  ];
}
