// The words that notes are read by. Each entry is a regular expression's alternatives, and case is ignored.

type Words = typeof ENGLISH;

const ENGLISH = {
  /** In the name of a folder of meetings. */
  meetingFolder: "(?<![a-z])(?:meetings?|minutes|stand-?ups?)(?![a-z])|(?<![\\d-])1(?:-|:|-?on-?)1s|one-on-ones",
  /** As a tag, type or category. */
  meeting: "meetings?",
  /** Labels of the line that dates a meeting. */
  date: "(?:meeting )?(?:dates?|date ?(?:/|&|and) ?time)|when|meeting start|time",
  /** On a line whose date is that of something else. */
  otherDate: "\\b(?:next|previous|prev|last|due|deadline|until|before|after|since|by|updated|edited|modified)\\b",
  /** Labels of the line that says who took a meeting's notes. */
  noteTaker: "(?:note|minute)s?[ -]?takers?|scribes?|minutes (?:taken )?by",
  attendees: "attendees?|present|participants|(?:in )?attendance|attending|(?:opening, )?(?:welcome and )?roll call",
  invited: "invited|invitees",
  /** Some of the attendees: "Remote", "Guests". These may also stand before a word for attendees. */
  attendeeGroup:
    "remote(?:ly)?|in[ -]person|on[ -]?site|online|virtual|(?:on the |by )?phone|(?:voting |board |committee )?members|guests?|observers?|staff|others?|also|internal|external|(?:co-?)?chairs?|hosts?|moderator|facilitator|scribe|note[ -]?takers?|meeting|speaking|(?:list|introduction) of",
  absent:
    "absent(?:ees)?|absences?|apolog(?:y|ies)|regrets?|excused|not (?:present|attending)|(?:(?:did|could|can|will) ?not|(?:did|could|ca|wo)n['’]t|(?:unable|not able) to) (?:attend|come|join|make it)|no[ -]show|on (?:leave|vacation|holiday)|out (?:sick|of office)",
  /** Headings beside which "Present" is a time. */
  otherTime: "(?:the )?(?:past|future)",
  nameColumn: "(?:full )?name|attendees?|participants?",
  labelColumn: "abbreviation|abbr\\.?|initials",
  organizationColumn: "organi[sz]ation|org|company|affiliation",
  /** A column that says who came, in a table of all who might have. */
  presenceColumn: "present|attended|attendance",
  /** In a list, table cell or section that has nothing in it. */
  placeholder:
    "tb[acd]|none|n/?a|no ?one|nobody|nothing|unknown|all|every(?:one|body)|etc|yes|no|true|false|(?:add )?(?:your )?name(?: here)?|(?:first ?name|first) (?:last ?name|last)|cancell?ed",
  noOrganization: "independent|individual|self|freelancer?|unaffiliated|invited expert|guest|observer",
  /** Labels that state a property of the note. */
  field:
    "owners?|status|type|tags?|category|priority|created(?: time| by)?|updated|last edited(?: time| by)?|due(?: date)?|deadline|duration|where|location|venue|project|team|authors?|assignees?|title|subject",
  /** Other labels that are not speakers. */
  nobody:
    "notes?|q|a|q&a|questions?|answers?|presenters?|champions?|reviewers?|speakers?(?: \\d+)?|agenda|summary|topics?|updates?|context|background|purpose|goals?|problem|solution|proposal|results?|outcome|reason|examples?|input|output|warning|important|tip|pros?|cons?|risks?|blockers?|discussion|comments?|poll|vote|slides?|links?|video|audio|recording|issues?|description|source|contact|e-?mail|yesterday|today|tomorrow|ai|nb|ps|re|fyi|https?",
  /** Ordinary words that label a remark. No rule infers a person from one, though a list of attendees may hold it. */
  remark:
    "every(?:one|body)|all|group|room|audience|chat|chairs?|consensus|agreed|agreements?|aligned|conclusion|outcomes?|idea|ideas|note to self|edit|aside|caveat|alternative|concerns?|suggestion|recommendation|response|reply|feedback|motivation|rationale|plan|timeline|schedule|scope|docs?|references?|resources?|materials?|transcript|presentation|demo|motion|other|also|first|second|third|finally|ok|okay|so|yes|no|(?:mon|tues|wednes|thurs|fri|satur|sun)day",
  /** Subjects of a report, which label sentences in meeting after meeting as a speaker would. */
  subject:
    "budget|finances?|revenue|sales|costs?|funding|legal|security|privacy|safety|design|product|platform|support|success|research|strategy|roadmap|releases?|launch|growth|quality|performance|progress|infra(?:structure)?|(?:back|front)end|mobile|web(?:site)?|data|analytics|metrics|content|community|outreach|events|customers?|clients?|vendors?|facilities|maintenance|membership|governance|compliance|reminder|highlights?|wins?",
  /** A transcript's labels for a speaker whom it cannot name. */
  anonymous:
    "(?:(?:unknown|unidentified) )?(?:speaker|participant|guest|spk)(?:[ _-]?#?\\d+|[ _][a-z])?|unknown|unidentified|you|me|them|others?|microphone|system(?: audio)?",
  /** Beside a time in an agenda, a diary or a log. */
  timetable:
    "(?:start|end|open|clos|adjourn|resum|finish|conven|reconven)(?:e|e?d|s|ing|ment)?|(?:coffee |tea |lunch )?break|lunch|dinner|breakfast|recess|welcome|intro(?:ductions?)?|outro|wrap[ -]?up|stand-?up|demo|keynote|registration|(?:mon|tues|wednes|thurs|fri|satur|sun)day|info|warn|error|debug|trace|fatal",
  /** In the heading above one. */
  transcript: "transcript",
  /** Lines that a tool adds to a transcript. */
  toolNotice: ".{1,60} (?:started|stopped) transcription|transcribed by \\S+|transcription ended after [\\d:]+",
  /** Words that no person's name holds. */
  notInName:
    "the|and|or|of|for|from|with|to|in|on|at|by|is|are|was|were|be|has|have|had|not|no|we|you|your|our|they|it|its|this|that|these|there|here|see|please|add|doing|descriptions?|who|what|why|how|all|any|some|others?|everyone|many|more|multiple|several|various|about|joined|left|late|meetings?|minutes|agenda|items?|actions?|notes?|next|steps?|points?|key|takeaways?|list|links?|updates?|summary|discussion|decisions?|questions?|answers?|topics?|reports?|review|status|results?|examples?|options?|expected|use|date|time|teams?|group|committee|members?|people|guests?|attendees?|participants?|speakers?|presenters?|users?|bot|notetaker|room|zoom|iphone|ipad|unknown|inc|ltd|llc|foundation|causes?|requests?|issues?|problems?|solutions?|risks?|impact|criteria|goals?|plans?|changes?|details?|behaviou?r",
  /** After a name, in speaking to or of a person. */
  honorific: "-san",
  /** Ends a job's or a company's name, or is a degree. It stands beside a person's name and is no part of it. */
  title:
    "manager|engineer|developer|designer|director|president|officer|analyst|architect|scientist|researcher|consultant|coordinator|specialist|assistant|secretary|treasurer|professor|counsel|(?:co-?)?founder|owner|lead|intern|c[efiot]o|vp|pm|corp|corporation|company|gmbh|university|labs|ph\\.?d|mba|esq",
  decisionHeading: "(?:key |final )?(?:decisions?|conclusions?|resolutions?)(?: made| taken| items?)?",
  /** These head decisions too, but only in an event: a folder of "agreements" holds none. */
  agreement: "consensus(?: (?:from|of|in|at) (?:the|this|today's) \\w+| reached)?|agreed|agreements?|aligned",
  decisionLabel: "decision|decided|resolved",
  taskHeading:
    "(?:new |open |suggested |summary of )?(?:action (?:items?|points?)|actions(?: required| needed)?|next steps?|to[ -]?dos?|follow[ -]?ups?)",
  taskLabel: "action(?: item| point)?|to-?do",
  /** May share a heading with decisions or tasks: "Summary and conclusion". */
  summaryHeading: "summary|notes",
  /** Parts of a section of decisions that tell how they were reached. */
  deliberation:
    "(?:(?:other|considered|rejected) )?(?:options|alternatives)(?: considered| rejected)?|background|context|rationale|details|discussion|pros(?: and cons)?|cons|open questions",
  /** A column that says whose a task is, or such a label in its text. */
  owner: "owners?|assignees?|assigned(?: to)?|responsible|who",
  /** Open a task as its owner would: "Remember to …". */
  beforeTo:
    "remember|reminder|need(?:s|ed)?|try|continue|start|want|aim|hope|prepare|ready|going|agreed?|decided?|time|whether|someone|somebody|volunteers?",
  /** Before a name on a list of attendees. */
  role: "(?:vice[ -]|co-?|acting )?(?:chair(?:person|man|woman)?|president|secretary|treasurer)|director|trustee|commissioner|council(?:l?or| ?member)|mayor|moderator",
  /** In a section, these show that people met. */
  meetingSign:
    "\\b(?<!\\bI )(?:discuss(?:ed|ion)|talked|met with|we met|agenda|decided|decisions?|agreed|voted|action items?|attendees|present:)",
  /** A heading that only organises a meeting. */
  organising:
    "agenda|(?:table of )?contents|announcements?|attendance|links?|minutes|notes?|intro(?:duction)?s?|welcome|opening|closing|closure|wrap[ -]?up|adjourn(?:ment)?|a\\.?o\\.?b\\.?|(?:any )?(?:other|new|old) business|(?:open )?(?:questions?|discussion|issues?)|q ?& ?a|misc(?:ellaneous)?|others?|(?:next|last|previous|upcoming) (?:meeting|call|time|week)s?|stand-?up|break|lunch|logistics|housekeeping|tasks?|parking lot|round[ -]?(?:table|robin)|ice[ -]?breakers?|wins|(?:high|low)lights|shout[ -]?outs?|kudos|(?:key )?(?:points|takeaways)|call to order|public comments?",
  /** Stands around a topic in an agenda, and is no part of its name. */
  aroundTopic:
    "updates?|status|discuss(?:ions?|ing|ed)?|review(?:ing)?|reports?|presentations?|present(?:ing)?|proposals?|proposed|overview|progress|recap|follow-?ups?|continu(?:ed|ation)|cont|revisit(?:ed|ing)?|check-?in|poll|vote|stage|phase|part|issues?|prs?|items?|topics?|meetings?|calls?|agenda|min(?:ute)?s?|notes?|summary|questions?|next|steps?|new|open|add(?:ing)?|vs|via|re|not|no|will|when|why|its|using|use|need(?:s|ed)?|possible|general|quick|brief|final|last|previous|future|current|actions?|details|suggestions?|anything|else|please|two|three|utc|members?|teams?|pull|mov(?:e|ing)|january|february|march|april|june|july|august|september|october|november|december",
  /** A pause in a meeting. */
  pause:
    "(?:\\w+[ -]min\\w* )?(?:(?:coffee|short|lunch) )?(?:break|lunch|recess)(?: (?:for|until|till|at) [\\w :]{1,20})?",
  /** In place of a decision or a task. */
  noOutcome:
    "(?:none|nothing)(?: yet| today| (?:was |were )?(?:made|taken|decided|recorded))?|tb[acd]|n/?a|pending|not (?:yet )?(?:reached|made|decided)(?: yet)?|no consensus(?: yet| (?:was )?reached)?|(?:there (?:was|were|are) )?no (?:formal |final |new )?(?:decisions?|conclusions?|resolutions?|actions?(?: items?)?)(?: (?:was|were|has been|have been))?(?: made| taken| reached| recorded)?(?: yet| today| (?:at |in )?this (?:meeting|time|week))?",
};

const KOREAN: Words = {
  meetingFolder: "회의",
  meeting: "회의록?",
  date: "(?:회의 ?)?(?:일시|일자|날짜)",
  otherDate: "다음|차기|지난|마감|기한|까지",
  noteTaker: "서기|회의록 ?작성자?",
  attendees: "참석자|참석 ?인원|참석|참가자|참여자",
  invited: "초대됨|초대 ?대상",
  attendeeGroup: "회의|원격|온라인|내부|외부|배석|진행|서기",
  absent: "불참자?|결석자?",
  otherTime: "과거|미래",
  nameColumn: "이름|성명|참석자",
  labelColumn: "약칭|이니셜",
  organizationColumn: "소속|회사",
  presenceColumn: "참석 ?여부|출석",
  placeholder: "없음|미정|전원|추후 ?(?:공지|확정)",
  noOrganization: "개인|프리랜서",
  field: "담당자?|작성자|상태|장소|시간|제목|기한|마감|태그",
  nobody:
    "참고|비고|메모|질문|답변|발표자?|안건|주제|요약|내용|목적|목표|배경|결과|이유|원인|문제점?|이슈|현황|논의|의견|제안|일정|예시?|주의|대응|어제|오늘|내일|화자 ?\\d*",
  remark: "모두|다같이|아이디어|피드백|계획|자료",
  subject: "예산|매출|비용|영업|마케팅|개발|디자인|기획|채용|보안|운영",
  anonymous: "(?:참석자|참가자|화자|발화자|발언자) ?(?:\\d+|[a-z])?|나|상대방",
  timetable: "시작|종료|개회|폐회|휴식|점심|오전|오후",
  transcript: "녹취|대화 ?기록|스크립트",
  toolNotice: "clovanote\\.naver\\.com",
  notInName: ".*(?:니다|[어아해세]요|[했었았한된]다|팀|사항)|외|등|명",
  honorific: " ?님| 씨",
  title:
    "(?:팀|실|본부|센터|파트|부|차|과|부?사|회)장|대리|주임|사원|선임|책임|수석|이사|상무|전무|대표|매니저|연구원|교수",
  decisionHeading: "(?:결정|의결|합의) ?(?:사항)?|결론",
  agreement: "합의안",
  decisionLabel: "결정(?: ?사항)?",
  taskHeading: "할 ?일|액션 ?아이템|후속 ?조치|다음 ?단계",
  taskLabel: "할 ?일|액션(?: ?아이템)?",
  summaryHeading: "요약",
  deliberation: "(?:검토한? ?)?대안|배경|근거|논의(?: ?내용)?",
  owner: "담당자?",
  beforeTo: "누군가",
  role: "의장",
  meetingSign: "논의|결정|합의|안건|참석",
  organising:
    "안건|목차|공지(?: ?사항)?|기타(?: ?사항)?|질의 ?응답|(?:다음|지난|차기) ?회의|인사|마무리|회고|향후 ?(?:계획|일정)|특이 ?사항|[개폐]회",
  aroundTopic: "관련|대한|관한|대해|논의|검토|보고|공유|현황|점검|진행|상황|업데이트|안건|건|및|회의|사항|확인",
  pause: "(?:\\d+ ?분간? ?)?(?:휴식|정회)",
  noOutcome: "(?:(?:결정|해당) ?(?:사항)? ?)?없음|미정",
};

const JAPANESE: Words = {
  meetingFolder: "議事録|会議",
  meeting: "議事録|会議",
  date: "(?:開催)?日時|日付|開催日",
  otherDate: "次回|前回|期限|締切|まで",
  noteTaker: "書記|議事録(?:作成者?|担当者?)",
  attendees: "出席者?|参加者",
  invited: "招待済み|招待者",
  attendeeGroup: "会議|リモート|オンライン|社内|社外|司会|書記",
  absent: "欠席者?|不参加",
  otherTime: "過去|未来",
  nameColumn: "名前|氏名|出席者|参加者",
  labelColumn: "略称|イニシャル",
  organizationColumn: "所属|会社名?",
  presenceColumn: "出欠",
  placeholder: "(?:特に)?(?:なし|無し)|未定|全員|敬称略",
  noOrganization: "個人|フリーランス",
  field: "担当者?|作成者|状態|場所|時間|件名|期限|タグ",
  nobody:
    "注意?|備考|メモ|質問|回答|発表者?|議題|概要|要約|内容|目的|目標|背景|結果|理由|原因|課題|問題点?|現状|意見|提案|予定|例|参考|補足|報告|対応|確認|昨日|今日|明日|話者 ?\\d*",
  remark: "一同|アイデア|フィードバック|計画|資料",
  subject: "予算|売上|費用|営業|開発|デザイン|企画|採用|セキュリティ|運用",
  anonymous: "(?:話者|参加者|発言者|スピーカー) ?(?:\\d+|[a-z])?|自分|相手|不明",
  timetable: "開始|終了|開会|閉会|休憩|昼食|午前|午後",
  transcript: "文字起こし",
  toolNotice: ".{1,60}文字起こしを(?:開始|停止)しました",
  notInName: ".*(?:です|ます|ました|ません|チーム|事項|を.+)|他|ほか",
  honorific: " ?(?:さん|様|氏)",
  title: "(?:本?部|課|係|室|社|会)長|主任|教授|マネージャー",
  decisionHeading: "(?:決定|決議|合意)(?:事項)?|結論",
  agreement: "合意内容",
  decisionLabel: "決定(?:事項)?",
  taskHeading: "アクションアイテム|ネクストアクション|次のステップ|宿題",
  taskLabel: "アクション(?:アイテム)?|宿題",
  summaryHeading: "まとめ",
  deliberation: "選択肢|代替案|背景|理由|議論",
  owner: "担当者?",
  beforeTo: "誰か",
  role: "議長",
  meetingSign: "議論|決定|合意|議題|出席",
  organising:
    "議題|アジェンダ|目次|連絡(?:事項)?|その他|質疑応答|[次前]回(?:の)?(?:予定|会議)?|挨拶|[開閉]会|今後の(?:予定|進め方)|振り返り",
  aroundTopic: "確認|状況|報告事項|審議事項|報告(?!会)|検討|議論|共有|進捗|準備|対応|議題|事項|[次前今]回|今後|関連|件",
  pause: "(?:\\d+ ?分間?の?)?休憩",
  noOutcome: "(?:決定事項は?)?(?:特に)?(?:なし|無し)|未定",
};

/** The words of these kinds in every language, as a group of a regular expression. */
export function wordsFor(...kinds: (keyof Words)[]): string {
  return `(?:${kinds.flatMap((kind) => [ENGLISH[kind], KOREAN[kind], JAPANESE[kind]]).join("|")})`;
}

/** Matches a text that is nothing but one word of these kinds. */
export function oneOf(...kinds: (keyof Words)[]): RegExp {
  return new RegExp(`^${wordsFor(...kinds)}$`, "i");
}
