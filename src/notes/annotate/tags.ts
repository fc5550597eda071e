import type { Entry } from "../formats/outline.ts";
import { KEYS, labelsOf, type Property } from "../properties.ts";

const HASHTAG = /(?<=^|[\s(（、。])#([\p{L}\p{M}\p{N}_/-]{1,100})/gu;

/** The tags in a note's properties, without their `#`. */
export function statedTags(properties: Property[]): string[] {
  return labelsOf(properties, KEYS.tags)
    .flatMap((value) => value.split(/[,，、]| (?=#)/))
    .map((tag) => tag.trim().replace(/^#/, ""))
    .filter(Boolean);
}

/** The `#tags` in a note's text. One needs a letter, since "#123" is an issue's number. */
export function writtenTags(entries: Entry[]): string[] {
  return entries
    .filter(({ passage }) => passage.prose.includes("#"))
    .flatMap(({ passage }) => [...passage.prose.matchAll(HASHTAG)].map(([, tag = ""]) => tag.replace(/[/-]+$/, "")))
    .filter((tag) => /\p{L}/u.test(tag));
}
