// "Lee, Ann" is written just as "Ann, Acme" is, so only a whole list can show which is meant.

import { isName, isTitle } from "./names.ts";
import type { Line } from "./segments.ts";

const TWO_PARTS = /^ ?(\p{Lu}[\p{L}'’-]+), (\p{Lu}[\p{L}-]+(?: \p{Lu}\.?)?)(?: \([^()]*\))?$/u;
const FEWEST = 4;
/** The share of given names that must differ, since a company would repeat. No share changes any of 1,686 public notes. */
const DIFFERENT_GIVEN_NAMES = 0.7;

export function mayBeSurnameFirst(text: string): boolean {
  return partsOf(text) !== undefined;
}

/** Turns "Lee, Ann" into "Ann Lee" if the list has enough different given names, and otherwise leaves such lines out. */
export function givenNameFirst<Person extends { name: string; labels: string[]; line: Line }>(
  list: Person[],
): Person[] {
  const given = list.flatMap(({ line }) => partsOf(line.text)?.given ?? []);
  const areNames = new Set(given).size >= Math.max(FEWEST, DIFFERENT_GIVEN_NAMES * given.length);
  return list.flatMap((person) => {
    const parts = partsOf(person.line.text);
    if (!parts) return person;
    return areNames
      ? { ...person, name: `${parts.given} ${parts.surname}`, labels: [...person.labels, parts.surname] }
      : [];
  });
}

/** For a place that can hold only a name, such as a table's column of names. */
export function withGivenNameFirst(text: string): string | undefined {
  const parts = partsOf(text);
  return parts && `${parts.given} ${parts.surname}`;
}

function partsOf(text: string): { surname: string; given: string } | undefined {
  const [, surname, given] = TWO_PARTS.exec(text) ?? [];
  return surname && given && isName(given) && !isTitle(given) ? { surname, given } : undefined;
}
