/** These tell the files of one meeting apart. */
const KIND_OF_FILE = /(?<![a-z])(?:transcripts?|summary|summaries|notes)(?![a-z])/g;
const MONTH =
  /(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,5}(?:y|ch|il|e|st|er)|t)?(?![a-z])/g;

/** What the paths of one run of meetings have in common: all but their dates, their numbers and their endings. */
export function seriesOf(path: string): string {
  const words = path
    .toLowerCase()
    .replace(/\.\w+$/, "")
    .replace(MONTH, "")
    .replace(KIND_OF_FILE, "")
    .match(/\p{L}+/gu);
  return words?.join(" ") ?? "";
}
