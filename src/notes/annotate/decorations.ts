// What people write around a name on a list of attendees, and that would otherwise hide it or become a part of it.
import type { Piece } from "./segments.ts";
import { wordsFor } from "./words.ts";

const ROLE = new RegExp(String.raw`(?<=^|[,:;] |\band )${wordsFor("role")} (?=\S+ \S)`, "gi");
const TICK = /\uFE0F|[\p{Extended_Pictographic}\p{Regional_Indicator}✓](?<![❌✖✗❎🚫])/gu;
/** IRC allows no space in a name, as in "Ann_Lee". */
const UNDERSCORE = /(?<=(?<![@\w])\p{Lu}[\p{L}_-]{1,40})_(?=\p{Lu})/gu;
/** "And two others". */
const OTHERS = / ?(?:외|他|ほか) ?\d+ ?[명인名]/g;

/** The same piece, with spaces in place of its decorations, so that every offset holds. */
export function undecorated<Line extends Piece>(line: Line): Line {
  const blank = ({ length }: string): string => " ".repeat(length);
  const text = line.text
    .replace(ROLE, (role, at: number) =>
      /^\p{Lu}\S* \p{Lu}/u.test(line.text.slice(at + role.length)) ? blank(role) : role,
    )
    .replace(UNDERSCORE, " ")
    .replace(TICK, blank)
    .replace(OTHERS, blank);
  return text === line.text ? line : { ...line, text: text.trimEnd() };
}
