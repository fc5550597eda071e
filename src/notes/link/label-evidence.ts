// Whether a label that is on no list is a person's. One note can only hint at that, and several settle it.
import { isName } from "../annotate/names.ts";
import { HAS_CJK } from "../annotate/phrases.ts";
import { oneOf } from "../annotate/words.ts";
import type { Note } from "../note.ts";

/**
 * `talk` is a turn that says "I", asks something, or comes back after someone else's. `sentence` is any other that
 * stands in a paragraph of its own. `word` is a label that the same note also writes in lower case.
 */
export type Evidence = "talk" | "sentence" | "word" | "none";

const FIRST_PERSON =
  /(?<![\w/-])(?:I|[Mm]y|me)(?![\w/-]|\.\w)|\?(?: |$)|？|(?<![가-힣])(?:제가|저는|저도|내가|나는)|[私僕俺][はがも]/;
const SENTENCE = /^\S+ \S+ \S.*[.!?]$|[.。!?？]$(?<=[^\0-\x7f].)/;
/** Initials stand for someone else in another note, and these endings are those of ordinary words. */
const NO_NAME = /^[^\p{Ll}\p{Lo}]+$|^\p{L}{3,}(?:ing|[st]ions?|ments?|ities|ity)$/u;
const ORDINARY_WORD = oneOf("remark", "subject");
/** Each costs a look through the note. */
const MOST_LABELS = 100;

export function evidenceOfLabels({ paragraphs, isMinutes }: Note): Map<string, Evidence> {
  const evidence = new Map<string, Evidence>();
  let [last, beforeLast]: (string | undefined)[] = [];
  for (const { speaker, text, labelLength, listDepth, kind } of isMinutes ? paragraphs : []) {
    if (kind === "HEADING") [last, beforeLast] = [undefined, undefined];
    if (!speaker) continue;
    const [{ name }, said] = [speaker, text.slice(labelLength).trim()];
    const isSentence = SENTENCE.test(said.slice(-200)) && isName(name);
    const hasWords = said.includes(" ") || HAS_CJK.test(said);
    const isTalk = (hasWords && FIRST_PERSON.test(said)) || (isSentence && name === beforeLast);
    if (name !== last) [last, beforeLast] = [name, last];
    if (speaker.isPerson || NO_NAME.test(name) || ORDINARY_WORD.test(name) || evidence.get(name) === "talk") continue;
    if (isTalk || (isSentence && listDepth === 0)) evidence.set(name, isTalk ? "talk" : "sentence");
  }
  if (evidence.size === 0) return evidence;
  const text = paragraphs.map((paragraph) => paragraph.text.slice(paragraph.labelLength)).join(" ");
  for (const name of [...evidence.keys()].slice(0, MOST_LABELS)) {
    const word = name.toLowerCase();
    if (word !== name && [" ", "s ", "."].some((end) => text.includes(` ${word}${end}`))) evidence.set(name, "word");
  }
  return evidence;
}

/** `found` is what each note with the label says of it. */
export function showsPerson(name: string, found: Evidence[]): boolean {
  const count = (kind: Evidence): number => found.filter((one) => one === kind).length;
  const [talks, sentences] = [count("talk"), count("sentence")];
  if (3 * count("word") > talks + sentences || 2 * (talks + sentences) < found.length) return false;
  // Without capitals, nothing but talk tells a name from a noun.
  if (!isName(name) || HAS_CJK.test(name)) return talks >= 2 && !name.includes(" ");
  return (talks >= 1 && talks + sentences >= 2) || (sentences >= 3 && !/[a-z]s$/.test(name));
}
