// The words that make a sentence a question, and say nothing of what it is about. Each is as `foldText` gives it.
import { eng, jpn, kor } from "stopword";

const words = (text: string): string[] => text.trim().split(/\s+/);

const ASKING = words(`
  when why whom whose does doing done don t s isn wasn didn doesn not no so its she us will shall may any anyone anything
  someone something just ever again against during regarding concerning upon towards toward mainly exactly please
  say says saying tell tells told talk talks talked talking speak spoke think thinks thought thoughts opinion opinions
  mention mentions mentioned discuss discusses discussed discussing discussion discussions summarize summarise summary
  describe explain know happen happens happened meeting meetings group team gets got getting going went
  go goes gone give gives gave let lets letting put puts want wants wanted need needs needed one ones once thing things
  anybody somebody everyone everything people really actually already yet ago either whether else using
  무엇 무엇을 무엇인가요 무슨 뭐 뭐라고 뭐야 뭔가요 어떤 어떻게 언제 누가 누구 왜 어디 대해 대해서 대한 관해 관련 회의
  말 말씀 이야기 얘기 논의 의견 생각 내용 요약 알려줘 알려 주세요 했나요 했어 했습니까 됐나요 되었나요 있나요 인가요
  何 なに なん いつ 誰 だれ なぜ どう どの どこ どんな 話 言 会議 議論 意見 内容 要約 教え
`);

/** These favour decisions. */
const DECIDING = words(`
  decide decides decided decision decisions agree agreed agreement conclude concluded conclusion resolved outcome
  결정 합의 결론 決定 決 合意 結論
`);

/** These favour the newest passages. */
const LATEST = words("latest recent recently newest lately currently current 최근 최신 요즘 最近 最新 直近");

const FRAMING = new Set([...eng, ...kor, ...jpn, ...ASKING]);

export function roleOf(word: string): "deciding" | "latest" | "framing" | "subject" {
  if (DECIDING.includes(word)) return "deciding";
  if (LATEST.includes(word)) return "latest";
  return FRAMING.has(word) ? "framing" : "subject";
}
