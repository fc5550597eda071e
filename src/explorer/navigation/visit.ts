// The one owner of the reader's place. A visit is one entry of the browser's history: its address says what is shown,
// and its state how that was left, so Back and a reload restore it in the same way.
import { useState } from "preact/hooks";
import { Store } from "../store.ts";
import { currentPlace, hrefOf, type Place } from "./place.ts";

/** What `history.state` holds. */
export interface Visit {
  id: number;
  /** Whose it is. It changes when someone signs out. */
  reader: number;
  /** The scroll, the focus, the lengths of lists and the graph's zoom, each under its name. */
  kept: Record<string, unknown>;
}

/** Browsers limit how often the history may be written. */
const SAVE_AFTER_MS = 120;

let reader: number = history.state?.reader ?? Math.random();
let saving: ReturnType<typeof setTimeout> | undefined;

const newVisit = (): Visit => ({ id: Math.random(), reader, kept: {} });

export const here = new Store<{ place: Place; visit: Visit }>({ place: {}, visit: newVisit() });

/** Shows the browser's current entry. One of an earlier reader's becomes the home. */
export function arrive(): void {
  clearTimeout(saving);
  if (history.state?.reader !== reader) history.replaceState(newVisit(), "", history.state && location.pathname);
  here.set({ place: currentPlace(), visit: history.state });
}

export function go(place: Place): void {
  const href = hrefOf(place);
  save();
  history[href === location.search ? "replaceState" : "pushState"](newVisit(), "", href);
  arrive();
}

/** Changes the address within a visit, as a filter does. The panel stays where it is. */
export function refine(change: Place): void {
  const { place, visit } = here.value;
  history.replaceState(visit, "", hrefOf({ ...place, ...change }));
  here.set({ place: currentPlace(), visit });
}

/** Goes home, so that neither the address nor Back shows the next reader where this one has been. */
export function forgetVisits(): void {
  reader = Math.random();
  arrive();
}

export function keep(visit: Visit, name: string, value: unknown): void {
  visit.kept[name] = value;
  clearTimeout(saving);
  saving = setTimeout(save, SAVE_AFTER_MS);
}

function save(): void {
  history.replaceState(here.value.visit, "");
}

/** Like `useState`, but the value lasts as long as the visit. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [{ visit }, render] = useState({ visit: here.value.visit });
  function set(value: Value): void {
    keep(visit, name, value);
    render({ visit });
  }
  return [(visit.kept[name] as Value | undefined) ?? initial, set];
}
