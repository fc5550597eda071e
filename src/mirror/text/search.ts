// How text is indexed, and how a search is put to the index. The two must agree, so they stand together.
import { CJK } from "../../primitives/text.ts";
import { foldText, isCjk, wordsOf } from "./fold.ts";

const CJK_RUN = new RegExp(`[${CJK}]+`, "gu");
const NEEDS_FOLDING = /[^\0-\x7f]/;
/** A phrase in quotes, or a word, which may have parts as "co-op" and "v2.1" do. Any other punctuation is a space. */
const TERM = /["“”]([^"“”]+)["“”](\*?)|[\p{L}\p{M}\p{N}]+(?:[-'’._/][\p{L}\p{M}\p{N}]+)*\*?/gu;

/** Words that must occur in a row. */
export interface Term {
  words: string[];
  /** The last word may go on. */
  isPrefix: boolean;
}

/** The terms of a caller's search, which must all occur. None where it has no word. */
export function termsOf(text: string): Term[] {
  const terms = [...text.normalize("NFKC").matchAll(TERM)]
    .map(([written, phrase]) => ({ words: wordsOf(phrase ?? written), isPrefix: written.endsWith("*") }))
    .filter(({ words }) => words.length > 0);
  return [...new Map(terms.map((term) => [JSON.stringify(term), term])).values()];
}

/** What the index is given for `text`. A CJK run becomes its overlapping pairs and its last letter. */
export function indexedForm(text: string): string {
  if (!NEEDS_FOLDING.test(text)) return text;
  return foldText(text).replace(CJK_RUN, (run) => ` ${pairsOf(run).join(" ")} `);
}

/** An FTS5 query. Words hold only letters and digits, so none can be taken for its syntax. */
export function matchExpression(terms: Term[]): string {
  return terms.map(phraseOf).join(" AND ");
}

function phraseOf({ words, isPrefix }: Term): string {
  const tokens = words.flatMap((word) => (isCjk(word) ? pairsOf(word) : word));
  const last = words.at(-1) ?? "";
  if (!isCjk(last)) return `"${tokens.join(" ")}"${isPrefix ? "*" : ""}`;
  // The run may go on in the text, as it does when a particle follows. One letter alone then starts a pair.
  return [...last].length > 1 ? `"${tokens.slice(0, -1).join(" ")}"` : `"${tokens.join(" ")}"*`;
}

function pairsOf(run: string): string[] {
  return [...run].map((letter, index, letters) => letter + (letters[index + 1] ?? ""));
}
