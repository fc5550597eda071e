// Cuts a line of an agenda into the phrases that could name a topic.
import { eng, kor } from "stopword";
import { CJK, fold } from "../../primitives/text.ts";
import { findDate, namesDay } from "./dates.ts";
import { bareHeading } from "./labels.ts";
import { oneOf, wordsFor } from "./words.ts";

/** Such as "RFC 9110". */
export const IDENTIFIER: RegExp =
  /\b(?!(?:[AP]M|UTC|GMT|[A-Z]{1,2}[SD]T|ACTION|DECISION|PR|USD|EUR|GBP|CHF|CAD|AUD|KRW|JPY|CNY|INR|FY|TODO)\b)[A-Z]{2,6}[- ](?!(?:19|20)\d\d\b(?<! \d+)|0\d\b)\d{2,5}(?![\w%]|[.:,/-]\d)/g;
export const WORD: RegExp = new RegExp(
  String.raw`[${CJK}]+|(?:(?![${CJK}])[\p{L}\p{N}])+(?:[.'’][\p{L}\p{N}]+)*(?:\+\+|#)?`,
  "gu",
);
export const HAS_CJK: RegExp = new RegExp(`[${CJK}]`, "u");

const SMALL_WORDS = new Set([...eng, ...kor]);
const AROUND = oneOf("aroundTopic");
const ORGANISING = oneOf(
  "organising",
  "attendees",
  "attendeeGroup",
  "absent",
  "decisionHeading",
  "agreement",
  "taskHeading",
  "summaryHeading",
  "deliberation",
  "field",
  "date",
  "nobody",
  "remark",
  "placeholder",
);
const NUMBERING = /^(?:[\d.]*\d|[a-z]|[ivx]+)(?:\.(?:\d+|[a-z]|[ivx]+))*(?:[.)]\s*| )(?<=[.)\d] ?)/i;
const ASIDE = /[(（[][^()（）[\]]*[)）\]]|\S*:\/\/\S*|\S*[#@]\S+|\b\d+[:.]\d\d\S*/g;
const BREAK = /[,:;|&/+–—"“”?!、。・，：]|\s-\s|\.(?:\s|$)/;
/** Japanese has no spaces, so its particles and the words around a topic are what divides it. */
const JAPANESE_BREAK = new RegExp(String.raw`\p{sc=Hiragana}+|及び|(?=\p{sc=Han})${wordsFor("aroundTopic")}`, "gu");
/** Those that seldom end a noun. "의" does end some, such as "정기회의". */
const KOREAN_PARTICLE = /(?<=[가-힣]{2})(?:에서?|[을를]|으로|(?<![회논협합문주강정심동건편])의)(?= |$)/g;

/** What spellings of one topic have in common: they may differ in case, in number and in hyphens. */
export function topicKey(name: string): string {
  return singular(fold(name).replace(/[\s_-]+/g, ""));
}

export function singular(word: string): string {
  if (!word.endsWith("s") || word.length < 4) return word;
  return word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<![su])s$/, "");
}

export function isSmallWord(word: string): boolean {
  return SMALL_WORDS.has(word);
}

export function onlyOrganises(line: string): boolean {
  return ORGANISING.test(bareHeading(line.replace(NUMBERING, "")));
}

/** The runs of words that are left of "7.ii Kiln vents, update for stage 2 (10 min, Ann)": here, only "Kiln vents". */
export function runsIn(line: string): string[][] {
  const date = findDate(line);
  const undated = date ? `${line.slice(0, date.start)},${line.slice(date.end)}` : line;
  const parts = undated
    .replace(NUMBERING, "")
    .replace(ASIDE, ",")
    .replace(IDENTIFIER, ",")
    .replace(JAPANESE_BREAK, ",")
    .replace(KOREAN_PARTICLE, ",")
    .split(BREAK);
  return parts.filter((part) => !onlyOrganises(part) && !namesDay(part)).flatMap(runsOf);
}

function runsOf(part: string): string[][] {
  const runs: string[][] = [[]];
  const words = part.split(" ").map((word) => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}+#]+$/gu, ""));
  for (const [index, word] of words.entries()) {
    // A name such as "Code of Conduct" keeps its small word.
    const joins =
      word === "of" &&
      [index - 1, index + 1].every((at) => /^\p{Lu}/u.test(words[at] ?? "") && !AROUND.test(words[at] ?? ""));
    // One Korean syllable may be a word, as in "앱 출시".
    const isWord = (/\p{L}/u.test(word) && word.length > 1) || /^[가-힣]$/.test(word);
    const isPart = isWord && !AROUND.test(word) && !isSmallWord(word.toLowerCase());
    if (isPart || joins) runs.at(-1)?.push(word);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

export function isIdentifier(name: string): boolean {
  return name.match(IDENTIFIER)?.[0] === name;
}
