// The name that a meeting tool shows for who speaks, which holds more than the name or is nobody's.
import { isFullName, isName, isTitle, mainWordsOf, nameIn, withoutTitle } from "./names.ts";
import { oneOf } from "./words.ts";

const ANONYMOUS = oneOf("anonymous");
const ASIDE = / ?[(（[][^()（）[\]]*[)）\]]/g;
const SURNAME_FIRST = /^([^,]+), ([^,]+)$/;

/** "Ann Lee" from "Ann Lee (she/her)", "Acme - Ann Lee", "Ann Lee | Acme" or "Lee, Ann". */
export function displayedName(label: string): string {
  const parts = (label.replace(ASIDE, "").trim() || label).split(/ [-–—] /);
  const isPersons = (part: string): boolean => !isTitle(part) && (isFullName(part) || SURNAME_FIRST.test(part));
  const part =
    parts.findLast(isPersons) ??
    parts.findLast((part) => isName(part) && !isTitle(part) && part !== part.toUpperCase()) ??
    parts[0];
  const name = withoutTitle(nameIn({ text: part ?? "", at: 0 }).text);
  const [, surname = "", given = ""] = SURNAME_FIRST.exec(name) ?? [];
  if (!surname) return name;
  // "Ann Lee, PhD" and "Ann Lee, Acme" have the name first, and "Van Dyke, Bo" does not.
  return isTitle(given) || (isFullName(surname) && mainWordsOf(surname) > 1) ? surname : `${given} ${surname}`;
}

/** "Speaker 1" and "You" are someone else in each recording. */
export function isAnonymous(name: string): boolean {
  return ANONYMOUS.test(name);
}
