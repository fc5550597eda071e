// Finding names and sought words in text. Only offsets come out of it, so wiki text is never read as markup.
import type { ComponentChild, VNode } from "preact";
import { eng } from "stopword";

export interface Span {
  start: number;
  end: number;
}

/** Gives the spans of a text to mark, in order and with no overlap. */
export type Marker = (text: string) => Span[];

const CJK = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}`;
/** A word, or a run of Korean, Japanese or Chinese letters, in which nothing shows where a word ends. */
const WORD = new RegExp(String.raw`(?:(?=\p{L})[${CJK}])+|(?:(?![${CJK}])[\p{L}\p{M}\p{N}])+`, "gu");
const IS_CJK = new RegExp(`^[${CJK}]`, "u");
/** Close to the stemming of the gateway's index: "price", "prices" and "pricing" have one stem. */
const ENDING = /(?<=.{3})(?:ations?|ments?|ions?|ings?|ie[sd]|als?|e[sd]|ly|[sey])$/;
const UNMARKED = new Set([...eng, ..."when why does say tell not no so its us will any s t".split(" ")]);

export function Marked({ text, marker }: { text: string; marker?: Marker }): VNode {
  return (
    <>
      {wrap(text, marker?.(text) ?? [], (part) => (
        <mark>{part}</mark>
      ))}
    </>
  );
}

type Render = (part: string) => ComponentChild;

export function wrap(text: string, spans: Span[], inside: Render, outside: Render = String): ComponentChild[] {
  const parts = spans.flatMap(({ start, end }, at) => [
    outside(text.slice(spans[at - 1]?.end ?? 0, start)),
    inside(text.slice(start, end)),
  ]);
  return [...parts, outside(text.slice(spans.at(-1)?.end ?? 0))];
}

/** Marks each name where it stands whole, in any case. */
export function namesMarker(names: string[]): Marker {
  const longestFirst = names.filter(Boolean).sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return () => [];
  const literals = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // No match starts or ends inside a Latin word. Korean and Japanese join a name to what follows it.
  const edge = "(?!(?<=\\p{Script=Latin})\\p{Script=Latin})";
  const pattern = new RegExp(`${edge}(?:${literals.join("|")})${edge}`, "giu");
  return (text) =>
    [...text.matchAll(pattern)].map(({ 0: name, index }) => ({ start: index, end: index + name.length }));
}

/** Marks the words of a search in any case, accent and English form. A word with a star is a prefix. */
export function wordsMarker(search: string): Marker {
  const sought = [...search.matchAll(WORD)].map(({ 0: word, index }) => ({
    word: fold(word),
    isPrefix: search[index + word.length] === "*",
  }));
  const inRun = namesMarker(sought.map(({ word }) => word).filter((word) => IS_CJK.test(word)));
  const matches = (found: string): boolean =>
    sought.some(({ word, isPrefix }) => (isPrefix ? found.startsWith(word) : stemOf(found) === stemOf(word)));

  return (text) =>
    [...text.matchAll(WORD)].flatMap(({ 0: word, index }) => {
      if (IS_CJK.test(word)) return inRun(word).map(({ start, end }) => ({ start: index + start, end: index + end }));
      return matches(fold(word)) ? [{ start: index, end: index + word.length }] : [];
    });
}

/** Marks the words of a question that say what it is about. */
export function questionMarker(question: string): Marker {
  const words = question.match(WORD) ?? [];
  return wordsMarker(words.filter((word) => !UNMARKED.has(fold(word))).join(" "));
}

/** The words that a marker finds in a text, as `wordsMarker` takes them. */
export function markedIn(text: string, marker: Marker): string | undefined {
  return [...new Set(marker(text).map(({ start, end }) => text.slice(start, end)))].join(" ") || undefined;
}

export function hasWords(search: string): boolean {
  return /[\p{L}\p{N}]/u.test(search);
}

function fold(word: string): string {
  return word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** Two endings may follow each other, as in "renewals", and one may double a letter, as in "planned". */
function stemOf(word: string): string {
  return word
    .replace(ENDING, "")
    .replace(ENDING, "")
    .replace(/(\p{L})\1$/u, "$1");
}
