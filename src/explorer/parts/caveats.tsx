import type { VNode } from "preact";
import type { CaveatFragment } from "../../operations/generated/graphql.ts";
import { count, withoutCodes } from "../words.ts";

/** What a list could not see. */
export function Caveats({ of = [] }: { of?: CaveatFragment[] }): VNode | null {
  const sentences = [...new Set(of.map(sentenceOf))];
  if (sentences.length === 0) return null;
  return (
    <div class="caution" role="note" aria-label="Caveats">
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </div>
  );
}

/** Where the gateway's message speaks of arguments and commands, a reader gets other words. */
function sentenceOf({ code, count: amount, message }: CaveatFragment): string {
  const some = (noun: string): string => count(amount ?? 0, noun);
  switch (code) {
    case "SYNCING":
      return "Not everything has been read yet, so more may be found later.";
    case "NOT_WHOLE_NOTES":
      return "Only the paragraphs that name a page are shown.";
    case "UNDATED":
      return "What has no date is left out.";
    case "UNATTRIBUTED":
      return `Left out: ${some("turn")} that may be this speaker's, or someone else's.`;
    case "SKIPPED_FILES":
      return `Left out: ${some("file")} that could not be read.`;
    case "OLD_PARTS":
      return "Some of the wiki was read a while ago, so a recent correction may not be found.";
    case "OTHER_WORKSPACES":
      return `Not searched: ${some("other wiki")} of yours.`;
    default:
      return withoutCodes(message);
  }
}
