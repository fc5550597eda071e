// A meeting's chat: "From Ann Lee to Everyone:", in the language of whoever saved it.
import { displayedName } from "./display-names.ts";
import { isFullName, isName } from "./names.ts";

export interface ChatLabel {
  name: string;
  /** With its colon. */
  length: number;
  /** Undefined where it names somebody else, but nothing marks it as private. */
  audience: "everyone" | "one person" | undefined;
}

const FROM = "from|von|de|da|van|från|od|dari|kimden|от|시작|발신자|開始|送信元|差出人|发件人|從|从|来自";
const TO = "to|an|à|a|para|aan|till|do|ke|kime|кому|수신자|대상|に|から|宛先|送信先|收件人|至|到|对|對";
const EVERYONE =
  "everyone(?: in (?:the )?(?:meeting|waiting room))?|all(?: (?:panelists|attendees|participants)(?: and [a-z ]{1,20})?)?|(?:hosts and )?panelists(?: and attendees)?|alle[n]?|tout le monde|tous|todos|tutti|iedereen|alla|semua orang|herkes|wszyscy|wszystkich|все|всем|모두|모든 사람|全員|皆様|所有人";
const TO_EVERYONE = new RegExp(`^(?:(?:${FROM}) )?(.+) (?:${TO}):? (?:${EVERYONE}) ?[:：]$`, "iu");
const TO_SOMEONE = new RegExp(`^(?:(?:${FROM}) )(.+?) (?:${TO}):? .+$|^(.+?) (?:から|to) .+$`, "iu");
const TO_NOBODY = new RegExp(`^(?:${FROM}) (.+?) ?[:：]$`, "iu");
const PRIVATE =
  /[(（][^()（）]{0,20}(?:dire[ck]t|dirett|priv|личн|다이렉트|비공개|개인|DM|ダイレクト|プライベート|私)[^()（）]{0,20}[)）] ?[:：]$/iu;
const UP_TO_COLON = /^.{1,200}?(?:：|:(?= |$))/;

const TWO_SIDES = /^(from )?(.+?) \(?to (.+?)\)? ?:?$/i;
const PLAINLY_PRIVATE = /\((?:direct message|privately)\)/i;

/**
 * Webex, GoTo and a chat copied from the screen give no seconds, and may put the time last. So do "Welcome to everyone" and
 * "Ann Lee to call at", which is why both sides must look like names. `label` is without the time.
 */
export function looseChatLabelOf(label: string): Omit<ChatLabel, "length"> | undefined {
  const [, from, sender, recipient] = TWO_SIDES.exec(label.trim()) ?? [];
  if (!sender || !recipient) return undefined;
  if (PLAINLY_PRIVATE.test(label)) return { name: "", audience: "one person" };
  if (!from && !isFullName(displayedName(sender))) return undefined;
  if (TO_EVERYONE.test(`${sender} to ${recipient}:`)) return { name: sender, audience: "everyone" };
  return isName(displayedName(recipient)) || /^(?:me|you)$/i.test(recipient)
    ? { name: "", audience: undefined }
    : undefined;
}

/** "From Ann Lee to Bo Park:". A file may hold only such messages, and then no other line shows it to be a chat. */
function isBetweenTwoPeople(label: string): boolean {
  const [, from, ...sides] = TWO_SIDES.exec(label) ?? [];
  return from !== undefined && sides.every((side) => isFullName(displayedName(side)));
}

/** `text` is what follows a line's time, which is Zoom's if it `hasSeconds`. */
export function chatLabelOf(text: string, hasSeconds: boolean): ChatLabel | undefined {
  const [label] = UP_TO_COLON.exec(text) ?? [];
  if (!label) return undefined;
  const { length } = label;
  if (!hasSeconds) {
    const loose = looseChatLabelOf(label);
    return loose && { ...loose, length };
  }
  // The mark is enough, even in a language whose other words are not known.
  if (PRIVATE.test(label)) return { name: "", length, audience: "one person" };
  const sender = TO_EVERYONE.exec(label)?.[1];
  if (sender) return { name: sender, length, audience: "everyone" };
  if (label === text && isBetweenTwoPeople(label)) return { name: "", length, audience: "one person" };
  if (TO_SOMEONE.test(label)) return { name: "", length, audience: undefined };
  // Older versions name no audience for what all could read.
  const name = TO_NOBODY.exec(label)?.[1];
  return name && /^from | :$/i.test(label) ? { name, length, audience: "everyone" } : undefined;
}
