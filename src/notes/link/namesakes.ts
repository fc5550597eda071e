// People who may be one. They keep their pages, and each says so.
import { distance } from "fastest-levenshtein";
import { append } from "../../primitives/lists.ts";
import { personKey } from "../annotate/names.ts";
import { metIn } from "./identities.ts";
import type { Page } from "./model.ts";

/** A name that more people than this share is no hint. It also keeps the time linear. */
const MOST_ALIKE = 12;
const SHORTEST_START = 4;

interface Candidate {
  page: Page;
  words: string[];
}

/** Fills in each person's `maybeSameAs`. */
export function findNamesakes(people: Page[]): void {
  const groups = new Map<string, Candidate[]>();
  for (const page of people) {
    const words = personKey(page.name)
      .split(/[ ._-]+/)
      .filter(Boolean);
    const [first = "", last = ""] = [words[0], words.at(-1)];
    // Only people who share one of these are compared.
    const keys = [
      `first ${first.slice(0, SHORTEST_START)}`,
      `last ${last}`,
      `start ${first.charAt(0)}${last}`.slice(0, 11),
      `start ${first.slice(0, 5)}`,
    ];
    for (const key of new Set(keys)) append(groups, key, { page, words });
  }
  for (const group of groups.values()) {
    if (group.length > MOST_ALIKE) continue;
    for (const a of group) {
      for (const b of group) {
        if (a === b || a.page.maybeSameAs.includes(b.page) || !(mayBe(a.words, b.words) || mayBe(b.words, a.words)))
          continue;
        if (!areTwo(a.page, b.page)) a.page.maybeSameAs.push(b.page);
      }
    }
  }
}

/** Each has a file, or they were at one meeting. */
function areTwo(a: Page, b: Page): boolean {
  return !!(a.note && b.note) || metIn(a.identity?.meetings ?? new Set(), b.identity?.meetings ?? new Set());
}

function mayBe(short: string[], long: string[]): boolean {
  const [[first = ""], [given = ""], last = "", surname = ""] = [short, long, short.at(-1), long.at(-1)];
  if (short.length === 1) {
    // "Tamsin" and "tamsinroe"; "Ann" and "Ann Lee"; "annlee" or "alee" and "Ann Lee".
    if (long.length === 1) return first.length >= SHORTEST_START && given.startsWith(first);
    return [given, given + surname, given.charAt(0) + surname].includes(first);
  }
  if (long.length === 1) return false;
  // "Dan Pike" and "Daniel Pike", "Ann L" and "Ann Lee", or a slip of the keyboard.
  if (last === surname) return given.startsWith(first.slice(0, 3)) || (first.length > 3 && distance(first, given) <= 2);
  return first === given && (surname.startsWith(last) || (last.length > 3 && distance(last, surname) <= 2));
}
