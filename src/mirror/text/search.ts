// How text is indexed, and how a search is put to the index. The two must agree, so they stand together.
import { foldText, isUnspaced, UNSPACED, wordsOf } from "./fold.ts";

const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, "gu");
const NEEDS_FOLDING = /[^\0-\x7f]/;
/** The signs that are part of a name such as C++ or F#. */
const SIGNS = String.raw`(?<=[a-z])(?:\+\+|#)(?![\p{L}\p{N}])`;
const SIGNED_WORD = new RegExp(`[a-z]+${SIGNS}`, "giu");
/** A phrase in quotes, or a word, which may have parts as "co-op" and "v2.1" do. Any other punctuation is a space. */
const TERM = new RegExp(
  String.raw`["“”]([^"“”]+)["“”](\*?)|[\p{L}\p{M}\p{N}]+(?:[-'’._/][\p{L}\p{M}\p{N}]+)*(?:\*|${SIGNS})?`,
  "giu",
);

/** Words that must occur in a row. */
export interface Term {
  /** As it was typed, less any quotes. */
  written: string;
  /** None for a phrase of signs alone. */
  words: string[];
  /** The last word may go on. */
  isPrefix: boolean;
  /** The index holds no signs, so these are looked for in the text itself, in lower case. */
  literals: string[];
}

/** The terms of a caller's search, which must all occur. None where it has nothing to search for. */
export function termsOf(text: string): Term[] {
  const terms = [...text.normalize("NFKC").matchAll(TERM)].flatMap(([match, phrase]): Term | [] => {
    const written = (phrase ?? match).trim();
    const words = wordsOf(written);
    const literals = words.length > 0 ? (written.toLowerCase().match(SIGNED_WORD) ?? []) : [written];
    return written ? { written, words, isPrefix: words.length > 0 && match.endsWith("*"), literals } : [];
  });
  return [...new Map(terms.map((term) => [JSON.stringify({ ...term, written: "" }), term])).values()];
}

/** What the index is given for `text`. An unspaced run becomes its overlapping pairs of letters, and its last letter. */
export function indexedForm(text: string): string {
  if (!NEEDS_FOLDING.test(text)) return text;
  return foldText(text).replace(UNSPACED_RUN, (run) => ` ${pairsOf(run).join(" ")} `);
}

/** An FTS5 query. Words hold only letters and digits, so none can be taken for its syntax. */
export function matchExpression(terms: Term[]): string {
  return terms.map(phraseOf).join(" AND ");
}

export function phraseOf({ words, isPrefix }: Pick<Term, "words" | "isPrefix">): string {
  const tokens = words.flatMap((word) => (isUnspaced(word) ? pairsOf(word) : word));
  const last = words.at(-1) ?? "";
  if (!isUnspaced(last)) return `"${tokens.join(" ")}"${isPrefix ? "*" : ""}`;
  // The run may go on in the text, as it does when a particle follows. One letter alone then starts a pair.
  return [...last].length > 1 ? `"${tokens.slice(0, -1).join(" ")}"` : `"${tokens.join(" ")}"*`;
}

function pairsOf(run: string): string[] {
  return [...run].map((letter, index, letters) => letter + (letters[index + 1] ?? ""));
}
