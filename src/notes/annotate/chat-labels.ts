// Zoom's chat: "From Ann Lee to Everyone:", in the language of whoever saved it.

export interface ChatLabel {
  name: string;
  /** With its colon. */
  length: number;
  /** Undefined where it names somebody else, but nothing marks it as private. */
  audience: "everyone" | "one person" | undefined;
}

const FROM = "from|von|de|da|van|från|od|от|시작|발신자|開始|送信元|差出人|发件人|從|从|来自";
const TO = "to|an|à|a|para|aan|till|do|кому|수신자|대상|に|から|宛先|送信先|收件人|至|到|对|對";
const EVERYONE =
  "everyone(?: in (?:the )?(?:meeting|waiting room))?|all(?: [a-z ]{1,30})?|(?:hosts and )?panelists(?: and attendees)?|alle[n]?|tout le monde|tous|todos|tutti|iedereen|alla|wszyscy|wszystkich|все|всем|모두|모든 사람|全員|皆様|所有人";
const TO_EVERYONE = new RegExp(`^(?:(?:${FROM}) )?(.+) (?:${TO}):? (?:${EVERYONE}) ?[:：]$`, "iu");
const TO_SOMEONE = new RegExp(`^(?:(?:${FROM}) )(.+?) (?:${TO}):? .+$|^(.+?) (?:から|to) .+$`, "iu");
const TO_NOBODY = new RegExp(`^(?:${FROM}) (.+?) ?[:：]$`, "iu");
const PRIVATE =
  /[(（][^()（）]{0,20}(?:dire[ck]t|dirett|priv|личн|다이렉트|비공개|개인|DM|ダイレクト|プライベート|私)[^()（）]{0,20}[)）] ?[:：]$/iu;
const UP_TO_COLON = /^.{1,200}?(?:：|:(?= |$))/;

/** `text` is what follows a line's time. */
export function chatLabelOf(text: string): ChatLabel | undefined {
  const [label] = UP_TO_COLON.exec(text) ?? [];
  if (!label) return undefined;
  const { length } = label;
  // The mark is enough, even in a language whose other words are not known.
  if (PRIVATE.test(label)) return { name: "", length, audience: "one person" };
  const sender = TO_EVERYONE.exec(label)?.[1];
  if (sender) return { name: sender, length, audience: "everyone" };
  if (TO_SOMEONE.test(label)) return { name: "", length, audience: undefined };
  // Older versions name no audience for what all could read.
  const name = TO_NOBODY.exec(label)?.[1];
  return name && /^from | :$/i.test(label) ? { name, length, audience: "everyone" } : undefined;
}
