import type { Annotation, Property } from "../document.ts";
import { proseOf } from "../text.ts";
import { KEYS, termsOf } from "./properties.ts";
import type { Segment } from "./segments.ts";

export interface Tag extends Annotation {
  /** Without its `#`. */
  readonly name: string;
}

const HASHTAG = /(?<=^|[\s(（、。])#([\p{L}\p{M}\p{N}_/-]{1,100})/gu;

export function statedTags(properties: readonly Property[]): Tag[] {
  return termsOf(properties, KEYS.tags)
    .flatMap((value) => value.split(/[,，、]| (?=#)/))
    .map((tag) => ({ rule: "property", name: tag.trim().replace(/^#/, "") }))
    .filter(({ name }) => name);
}

/** The `#tags` in a note's text. One needs a letter, since "#123" is an issue's number. */
export function writtenTags(segments: readonly Segment[]): Tag[] {
  return segments
    .filter(({ at, block }) => at === 0 && block.text.includes("#"))
    .flatMap(({ block }) => [...proseOf(block).matchAll(HASHTAG)])
    .map(([, tag = ""]) => ({ rule: "hashtag", name: tag.replace(/[/-]+$/, "") }))
    .filter(({ name }) => /\p{L}/u.test(name));
}
