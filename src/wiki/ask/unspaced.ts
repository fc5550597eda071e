// The words of a question in Korean, Japanese, Chinese or Thai, without their particles and endings.
import { phraseOf } from "../../mirror/text/search.ts";
import { roleOf } from "./framing.ts";

const HANGUL = /^\p{sc=Hangul}/u;
/** Particles, and the endings of the commonest verbs, after two letters or more. Few nouns end as the last four do. */
const KOREAN_ENDING =
  /(?<=..)(?:(?:[하했한할해되됐된될돼]|이었|였).*|(?:에서|에게|한테|으로|까지|부터|보다|이랑|님)?[은는이가을를의에로와과도만]?)$|(?<=^.)[은는을를]$/u;
/** This may be a word of one letter with its particle, or a word of two. */
const MAYBE_PARTICLE = /^\p{sc=Hangul}[이가에도]$/u;

/** In Japanese, a word's ending, and the words that only join others, are in hiragana. */
const HIRAGANA_END = /\p{sc=Hiragana}+$/u;
/** But so are some nouns. */
const HIRAGANA_NOUN = /^(?!.*(?:ます|まし|ませ|です|でし|ください|った|って|ない|いて))\p{sc=Hiragana}{3,}$/u;

let segmenter: Intl.Segmenter | undefined;

export function segmentsOf(run: string): string[] {
  if (HANGUL.test(run)) return [roleOf(run) === "subject" ? run.replace(KOREAN_ENDING, "") : run];
  segmenter ??= new Intl.Segmenter("ja", { granularity: "word" });
  return Array.from(segmenter.segment(run), ({ segment }) =>
    HIRAGANA_NOUN.test(segment) ? segment : segment.replace(HIRAGANA_END, ""),
  ).filter(Boolean);
}

/** As FTS5 queries. The index holds pairs of letters, and a long Korean word may be written with a space in it. */
export function piecesOf(word: string): string[] {
  const letters = [...word];
  const pairs =
    HANGUL.test(word) && letters.length > 2 ? letters.slice(1).map((letter, index) => letters[index] + letter) : [word];
  const stem = MAYBE_PARTICLE.test(word) ? letters.slice(0, 1) : [];
  return [...pairs, ...stem].map((piece) => phraseOf({ words: [piece], isPrefix: false }));
}
