// Decisions and tasks that nobody marked. A question or a wish taken for a decision is worse than a miss, so each pattern wants a
// verb of deciding that is done, and done by a group.

const GROUP = String.raw`(?:we|everyone|all|both|it was|(?:the |this |all )?(?:[\w.-]+ ){0,2}(?:board|committee|council|group|team|members|meeting|attendees|participants|room|chairs|directors|trustees|leads|present))`;
/** A body that goes by its initials. */
const BODY = String.raw`(?<!\b(?:an?|few|some|many|\d+) )(?:[Tt]he )?[A-Z]{2,5}`;
const BEFORE_VERB = String.raw`(?:(?:'ve|’ve| has| have| also| all| then| \w+ly| therefore| now)){0,3}`;
/** "The board discussed the offer and decided to …" */
const FIRST_VERB = String.raw`(?: (?:\w+ed|met)\b[^.;]{0,160}?(?:,| and|, and)(?: after [\w ]{1,30}?)?)?`;
const DECIDED = String.raw`(?:decided|agreed|resolved (?:to|that)|voted (?:\w+ly |\d+\W\d+ )?(?:to|for|against|in favou?r)|approved|adopted|ratified|accepted|rejected|declined|settled on|(?:is|are) in agreement|chose|opted|(?:reached|came to) (?:an? )?(?:\w+ )?(?:consensus|agreement|decision))\b`;
const DID = `${FIRST_VERB}${BEFORE_VERB} ${DECIDED}`;
/** The start of a sentence or of a clause, where notes leave out who did it. */
const START = String.raw`(?:^\W*|[,;:–—-] |\band )`;

/** Each way to say it. A sentence that also matches `unless` says something else. */
const WORDINGS: { says: RegExp; unless?: RegExp }[] = [
  // "The board decided to …", "The TSC approved …"
  { says: new RegExp(String.raw`\b${GROUP}${DID}(?! nothing)`, "i") },
  { says: new RegExp(String.raw`\b${BODY}${DID}(?! nothing)`) },
  // "Agreed to wait", but not "Ann read it and agreed that it is slow"
  {
    says: new RegExp(
      String.raw`${START}(?:unanimously |generally )?(?:decided (?:to|that|on|not|against)|agreed (?:to|that|on|not|we|it|this|there)|voted to)\b`,
      "i",
    ),
    unless: /^(?!They )\p{Lu}\p{Ll}+(?<!\w{3}ed)(?: \p{Lu}\p{Ll}+)? (?:\w+ed|said|saw|read)\b.* agreed (?!to )/u,
  },
  // "There was consensus to …", but not "The decision is still open"
  {
    says: new RegExp(
      String.raw`${START}(?:(?:so |and )?(?:we|there) (?:have|had|got|is|was) |the )?(?:(?:general|rough|strong|clear|broad|unanimous|team|group) )?(?:consensus|agreement|decision)(?: (?:from|in|of|on|among(?:st)?) [\w ]{1,40}?)? (?:was|is|to|for|on|that|so|in that|reached|achieved)\b(?! (?:needed|required|layer|not))`,
      "i",
    ),
    unless:
      /(?:consensus|agreement|decision)(?: (?:on|about) [\w ]{1,40}?)? (?:(?:is|was|has been) (?:still |now )?(?:open|due|pending|postponed|deferred|delayed|expected|needed|unclear|up to|yet)|(?:is |will |has )?(?:to )?be (?:made|taken|reached))\b/i,
  },
  // "Motion carried 3-0"
  { says: /\b(?:motion|poll|vote|resolution)s? (?:was |is |has )?(?:\w+ly )?(?:carrie[ds]|passe[ds]|fail(?:ed|s))\b/i },
  // "The budget was approved"
  {
    says: /\b(?:motion|proposal|request|resolution|budget|plan|minutes|application|nomination)s?(?: [\w#.-]+){0,3}? (?:was|were|is|are|has been|have been) (?:\w+ly )?(?:approved|accepted|adopted|ratified|rejected)\b/i,
  },
  {
    says: /\b(?:is|was|has been) (?:\w+ly )?approved\b(?! by)|\bwe (?:hereby )?(?:adopt|resolve) (?:as|that|to)\b|\badvances to (?:stage|phase) \d|\b(?:the|team) (?:general )?consensus (?:\w+ ){0,3}?(?:is|was) (?:to|that|in favou?r)\b/i,
  },
  // "No objections"
  {
    says: /(?:^\W*|[,;] |\band )(?:there (?:were|was) )?no (?:objections?|opposition)\b(?:\W*$|,| (?:to|from|raised|in|so)\b)|^\W*(?:unanimous (?:consent\W*$|consensus|vote)|approved(?: unanimously| and|\W*$))/i,
  },
  { says: /기로 ?(?:했|함|하였|한다|결정|합의)|(?:결정|합의|승인|가결|의결|확정)(?:했|함|하였|되었|됐|됨)/ },
  {
    says: /こと(?:に|と)(?:決定|決ま|なった|なりました|し[たま]|する)|(?:決定|合意|承認|可決|了承|議決)(?:した|しました|する|され(?:た|ました)|済み?)[。.]?$|[でにとを](?:決定|合意|承認|了承)[。.]?$/,
  },
];
/** What makes it a wish, a condition or a denial, where it stands before the verb. */
const UNREAL =
  /\b(?:if|whether|unless|once|when|until|before|after|assum\w+|suppos\w+|hop\w+|should|would|could|might|may|not|never|nobody|without|think|thought|remember|recall|why|what|how|as|since|because|which|that)\b|n['’]t\b/i;
/** An earlier meeting's decision is only recalled. */
const RECALLED =
  /\b(?:previously|recently|earlier|ago|already|originally|in the past|back in|last (?:time|week|meeting|call|month|year)|previous (?:meeting|call)|decided before)\b|지난|前回/i;
/** A denial after the verb, or an agreement that does not say on what. */
const UNDECIDED =
  /\bon (?:the |a )?(?:next steps|way forward|plan|agenda)\W*$|\b(?:was|is|has been) not (?:reached|made)|아직|않|못|[으다]면|[했됐었]는지|かどうか|ない|ません|なら|たら|予定/;
const MAY_DECIDE =
  /deci|agree|consen|vote|approv|adopt|ratif|accept|reject|declin|resolv|settled|chose|opted|motion|poll|objection|opposition|advances|기로|결|합의|승인|확정|こと|決|合意|承認|了承/i;
const NO_QUORUM = /(?:\bno|n['’]t have|\bnot have|\bwithout)(?: a)? quorum\b/i;
/** Longer sentences are speech that was written down as it came. */
const LONGEST_SENTENCE = 400;

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?]) |(?<=[。！？])/);
}

export function isQuestion(sentence: string): boolean {
  return /(?:[?？]|[すのた]か|까요?|나요)[^\p{L}\p{N}]*$/u.test(sentence.slice(-8));
}

/** Whether any sentence says that something was decided. */
export function saysDecided(text: string): boolean {
  if (!MAY_DECIDE.test(text) || NO_QUORUM.test(text)) return false;
  return sentencesOf(text).some((sentence) => {
    if (sentence.length > LONGEST_SENTENCE || isQuestion(sentence) || RECALLED.test(sentence)) return false;
    return WORDINGS.some(({ says, unless }) => {
      const match = says.exec(sentence);
      if (!match || unless?.test(sentence)) return false;
      const clause = sentence.slice(0, match.index).replace(/^.*[;:]|^(?:after|as)\b.*,/i, "");
      return !UNREAL.test(clause) && !UNDECIDED.test(sentence.slice(match.index));
    });
  });
}

const PROMISE =
  /(?:^|[.,;!] |\b(?:so|and|then|ok|okay) )(?:I(?:['’]ll| will| can|['’]m going to)|will)(?: also| just| then)? (?:open|file|send|write|draft|create|schedule|update|follow up|reach out|look (?:at|into)|put (?:together|out)|make an? (?:PR|issue)|take (?:the |an )?(?:lead|action)|work on|prepare|ping|e-?mail|set up|submit|do the|talk to|invite|publish|post|put up|request|own)\b/i;
/** Korean and Japanese minutes give a task as a bare verb of doing, and seldom say whose it is. */
const TO_DO =
  /(?:(?:確認|連絡|作成|登録|共有|送付|送信|報告|準備|入力|告知|依頼|調整|更新|用意|提出|回答|募集|アップデート)を?(?:する|しておく)(?:予定|こと)?|(?:확인|공유|작성|전달|준비|연락|검토|정리) ?(?:할 것|할 예정|예정|하기))[。.]*$/;

/** Whether whoever says this takes on a task. */
export function promises(said: string): boolean {
  const match = PROMISE.exec(said);
  if (!match) return false;
  const before = said.slice(Math.max(0, match.index - LONGEST_SENTENCE), match.index);
  return !/\b(?:if|maybe|perhaps)\b[^.]*$/i.test(before) && !liesInQuestion(said, match);
}

/** Whether the words that were matched in `text` are part of a question. */
export function liesInQuestion(text: string, { index, 0: words }: RegExpExecArray): boolean {
  const end = index + words.length;
  return isQuestion(sentencesOf(text.slice(end, end + LONGEST_SENTENCE))[0] ?? "");
}

export function saysToDo(text: string): boolean {
  return TO_DO.test(text.slice(-20));
}
