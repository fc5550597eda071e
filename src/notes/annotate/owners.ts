// Whose a task is.
import type { Block } from "../document.ts";
import type { Speaker } from "../paragraph.ts";
import { isFullName, isName, isPlaceholder, nameIn, splitNames, withoutTitle } from "./names.ts";
import type { Roster } from "./roster.ts";
import { liesInQuestion } from "./wording.ts";
import { oneOf, wordsFor } from "./words.ts";

const OWNER_COLUMN = oneOf("owner");
const NAME = String.raw`@?[\p{L}][\p{L}\p{N}.'’_-]*(?: \p{Lu}[\p{L}.'’-]*){0,2}`;
const NAMES = `${NAME}(?:(?:, | and | & | ?/ ?|, and )${NAME}){0,3}`;
const FIELD = new RegExp(String.raw`(?:^|[ (（[])${wordsFor("owner")} ?[:：]+ ?([^()（）[\];|]{1,60})`, "i");
const BRACKETS = /^[[【]([^[\]【】]{1,60})[\]】]/;
const HANDLE = /(?<![\w.])@(\p{L}[\p{L}\p{N}_-]{1,39})(?![\w/])/gu;
const BEFORE_COLON = new RegExp(`^(${NAMES}) ?(?:[:：]| [-–—] )`, "u");
const AT_END = /(?:[(（[]([^()（）[\]]{1,60})[)）\]]| [-–—→] ([^-–—]{1,40}))[.。]?$/;
const SUBJECT = new RegExp(`^(${NAMES}) (to )?(\\p{L}+)`, "u");
const CJK_SUBJECT = new RegExp(
  String.raw`^(\p{sc=Hangul}{2,4}?)(?: ?${wordsFor("title")})?(?: ?(?:님|씨))?[이가은는] |^([\p{sc=Han}\p{sc=Katakana}ー]{1,6})(?:さん|氏)?[がは]`,
  "u",
);
/** After these, "Ann to …" is a task, where "Upgrade to …" is not. */
const TASK_VERB =
  /^(?:write|draft|send|open|create|make|add|update|check|review|ask|follow|look|prepare|schedule|share|reach|contact|call|book|order|fix|find|set|post|talk|investigate|file|get|put)$/;

/** "Remember to call …" names nobody. */
const NO_SUBJECT = oneOf("beforeTo", "remark", "subject");

/** That someone is to do something: "Ann to write …", "Ann will send …", "Ann agreed to draft …". */
const UNDERTAKING = new RegExp(
  String.raw`(?:^|[.;:,] | [-–—] )(${NAMES}) (?:to|(?:will|is going to|said (?:s?he|they) (?:would|will)|(?:has )?volunteered to|agreed to|offered to|(?:has|took|takes) (?:an |the )?action(?: item)? to)(?: also| then)?) (?!(?:be|not|have|need|probably|likely|miss|facilitate|scribe|minutes?|chair|lead|present|join|attend|the|a|an|his|her|their)\b)\p{Ll}`,
  "gu",
);
const CJK_UNDERTAKING = /(?:할 예정|하기로|하겠|する|します|予定|担当)[^?？]{0,8}$/;

export interface Task {
  /** Its text, past any label. */
  body: string;
  /** What its label says in brackets. */
  aside: string | undefined;
  /** The cell under an Owner column, if it is a row. */
  cell: string | undefined;
  /** The text of the heading or item above it. */
  above: string | undefined;
}

/** Each is `isPerson` where the note shows that. Any other is an owner only if a person's page has the name. */
export function ownersOf({ body, aside, cell, above }: Task, roster: Roster): Speaker[] {
  const stated = aside ?? cell ?? FIELD.exec(body)?.[1];
  const sure = namesIn(stated, roster);
  if (sure.length > 0) return sure.map(({ name }) => ({ name, isPerson: true }));

  const [, subject, to, verb = ""] = SUBJECT.exec(body) ?? [];
  const isSure = (name: string): boolean =>
    isName(name) && !NO_SUBJECT.test(name) && (verb === "will" || (!!to && TASK_VERB.test(verb)));
  const [, last = "", dashed] = AT_END.exec(body.slice(-70)) ?? [];
  const [, korean, japanese] = CJK_SUBJECT.exec(body) ?? [];
  const guesses = [
    // "[Ann Lee] …" is hers, but "[Urgent] …" is nobody's.
    namesIn(BRACKETS.exec(body)?.[1], roster).map(asPersonIf((name) => isName(name) && / |^[가-힣]{3}$/.test(name))),
    namesIn(BEFORE_COLON.exec(body)?.[1], roster).map(asPersonIf(isFullName)),
    namesIn(subject, roster).map(asPersonIf((name) => isSure(name) || body.startsWith("@"))),
    namesIn(korean ?? japanese, roster),
    undertakersIn(body, roster),
    Array.from(body.matchAll(HANDLE), ([, name = ""]) => ({ name: roster.find(name)?.name ?? name, isPerson: true })),
    namesIn(dashed ?? last, roster),
    namesIn(above, roster),
  ];
  return guesses.find((names) => names.some(({ isPerson }) => isPerson)) ?? guesses.flat();
}

/** Those who, by the wording of a passage that is not marked, are to do something. */
export function undertakersIn(text: string, roster: Roster): Speaker[] {
  const [, korean, japanese] = CJK_UNDERTAKING.test(text.slice(-20)) ? (CJK_SUBJECT.exec(text) ?? []) : [];
  if (korean ?? japanese) return namesIn(korean ?? japanese, roster);
  if (!/ (?:to|will) /.test(text)) return [];
  const meant = [...text.matchAll(UNDERTAKING)].filter((match) => !liesInQuestion(text, match));
  return meant.flatMap(([match, subject = ""]) => {
    // "Ann, unfair to say" lists nobody, and "Ann is going to" is hardly said of a thing.
    const names = namesIn(subject, roster);
    const isSure = (name: string): boolean =>
      roster.sharesFirstName(name) ||
      (/ (?:is going|volunteered) to /.test(match) && isName(name) && !NO_SUBJECT.test(name));
    const areNames = names.every(({ name, isPerson }) => isPerson || isName(name) || subject.includes(`@${name}`));
    return areNames ? names.map(asPersonIf(isSure)) : [];
  });
}

/** Which of a table's columns says whose each row is. */
export function ownerColumnOf(header: Block): number {
  return cellsOf(header).findIndex((cell) => OWNER_COLUMN.test(cell));
}

export function cellsOf({ text, row }: Block): string[] {
  const bars = row?.bars ?? [];
  return [-1, ...bars].map((bar, index) => text.slice(bar + 1, bars[index]).trim());
}

function asPersonIf(test: (name: string) => boolean): (owner: Speaker) => Speaker {
  return (owner) => (!owner.isPerson && test(owner.name) ? { ...owner, isPerson: true } : owner);
}

/** None, unless all of the text is names. */
function namesIn(text: string | undefined, roster: Roster): Speaker[] {
  if (!text || text.length > 80 || isPlaceholder(text)) return [];
  const pieces = splitNames({ text: text.replaceAll("/", ","), at: 0 });
  const names = pieces.map((piece) => roster.find(withoutTitle(nameIn(piece).text)));
  return names.every((name) => name !== undefined) ? names : [];
}
