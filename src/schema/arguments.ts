import { badInput } from "../primitives/bad-input.ts";

export const MAX_SIZE = 200;

export type Range = {
  min: number;
  max: number;
};

/** A whole-number argument within a range. An explicit null means its default. */
export class Bounded {
  readonly #name: string;
  readonly #defaultValue: number;
  readonly #range: Range;

  constructor(name: string, defaultValue: number, max = MAX_SIZE, min = 1) {
    this.#name = name;
    this.#defaultValue = defaultValue;
    this.#range = { min, max };
  }

  /** Options for `t.arg.int`. The cost estimate and the tools' input schemas read `extensions`. */
  options(meaning: string): { defaultValue: number; description: string; extensions: Range } {
    return { defaultValue: this.#defaultValue, ...this.optional(meaning) };
  }

  /** `options`, for an argument that has no bound unless it is given. */
  optional(meaning: string): { description: string; extensions: Range } {
    const { min, max } = this.#range;
    return { description: `${meaning} From ${min} to ${max}.`, extensions: { min, max } };
  }

  readOptional(given: number | null | undefined): number | undefined {
    return given == null ? undefined : this.read(given);
  }

  read(given: number | null | undefined): number {
    const { min, max } = this.#range;
    const value = given ?? this.#defaultValue;
    if (value >= min && value <= max) return value;
    throw badInput(this.#name, `must be from ${min} to ${max}, not ${value}.`);
  }
}

/** How long a list argument may be. */
export interface Entries {
  min: number;
  max: number;
  /** The list is ignored unless the field's `mode` argument has this value. */
  mode?: string;
}

/** A list argument of bounded length. */
export class BoundedList {
  readonly #name: string;
  readonly #entries: Entries;

  constructor(name: string, entries: Entries) {
    this.#name = name;
    this.#entries = entries;
  }

  /** Options for the argument. The check of persisted queries reads `extensions.entries`. */
  options(description: string): { description: string; extensions: { entries: Entries } } {
    return { description, extensions: { entries: this.#entries } };
  }

  read<Item>(items: Item[]): Item[] {
    const { min, max } = this.#entries;
    if (items.length >= min && items.length <= max) return items;
    throw badInput(this.#name, `must hold from ${min} to ${max} entries, not ${items.length}.`);
  }
}

export function checkText(argument: string, text: string): string {
  if (text.trim()) return text;
  throw badInput(argument, "must not be blank.");
}

/** A blank filter, as a form's empty field sends it, filters nothing. */
export function filterText(text: string | null | undefined): string | undefined {
  return text?.trim() ? text : undefined;
}

/** Ends the description of each field that needs the whole mirror. */
export const WHOLE = "Needs the whole wiki: on Tiro it starts a sync, and is WIKI_SYNCING until that is done.";

/** Names of pages that must all be meant. Each costs a lookup. */
export const ABOUT = new BoundedList("about", { min: 0, max: 10 });

export function readAbout(names: string[] | null | undefined): string[] {
  return ABOUT.read(names ?? []).map((name) => checkText("about", name));
}

export const DAY_DESCRIPTION = "The day where it took place, such as 2026-03-05. Null where it has no date.";

export function workspaceList(argument: string): BoundedList {
  return new BoundedList(argument, { min: 0, max: MAX_SIZE });
}

export function nonBlank(texts: string[]): string[] {
  return texts.filter((text) => text.trim());
}
