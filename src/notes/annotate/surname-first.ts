// "Lee, Ann" is written just as "Ann, Acme" is, so only a whole list can show which is meant.
import type { Line } from "../formats/lines.ts";
import { isName, isTitle } from "./names.ts";

const TWO_PARTS = /^ ?(\p{Lu}[\p{L}'’-]+), (\p{Lu}[\p{L}-]+(?: \p{Lu}\.?)?)(?: \([^()]*\))?$/u;
const FEWEST = 4;

export function mayBeSurnameFirst(text: string): boolean {
  return partsOf(text) !== undefined;
}

/** Turns such names round if there are several and few repeat, as companies would. Otherwise it leaves them out. */
export function givenNameFirst<Person extends { name: string; labels: string[]; line: Line }>(
  list: Person[],
): Person[] {
  const given = list.flatMap(({ line }) => partsOf(line.text)?.given ?? []);
  const areNames = new Set(given).size >= Math.max(FEWEST, 0.7 * given.length);
  return list.flatMap((person) => {
    const parts = partsOf(person.line.text);
    if (!parts) return person;
    return areNames
      ? { ...person, name: `${parts.given} ${parts.surname}`, labels: [...person.labels, parts.surname] }
      : [];
  });
}

function partsOf(text: string): { surname: string; given: string } | undefined {
  const [, surname, given] = TWO_PARTS.exec(text) ?? [];
  return surname && given && isName(given) && !isTitle(given) ? { surname, given } : undefined;
}
