import type { Caveat, CaveatCode } from "../wiki/caveats.ts";
import { builder } from "./builder.ts";

export const CAVEATS_DESCRIPTION =
  "What this could not see. While there is any, finding nothing does not mean that there is nothing.";

const MEANINGS: Record<CaveatCode, string> = {
  UNCONFIRMED: "Passages that could not be read again from Tiro were left out. Only under partial.",
  OLD_PARTS: "Some of the wiki was read over --max-age ago, so a count may be off, and a correction may not be found.",
  UNMATCHED_WORD: "No passage has one of the words. There is a caveat for each such word.",
  UNDATED: "Some passages or notes pass the other filters and have no date, so since or until left them out.",
  UNATTRIBUTED: "Turns under a label that may be this speaker's were left out.",
  SKIPPED_FILES: "The folder has notes that could not be read.",
  NOT_WHOLE_NOTES: "Only paragraphs that name a page can be seen.",
  SYNCING: "The mirror, or its vectors, are not complete.",
  MEANING_UNAVAILABLE: "The model failed or was slow, so the question was answered by words alone.",
  OTHER_WORKSPACES: "Nothing was found here, and the caller has other wikis.",
  WORKSPACE_FAILED: "One of the workspaces could not be asked. The others were.",
};

const WikiCaveatCodeRef = builder.enumType("WikiCaveatCode", {
  description: "Why a list may lack something. More may be added.",
  values: Object.fromEntries(
    Object.entries(MEANINGS).map(([code, description]) => [code, { value: code, description }]),
  ),
});

export const WikiCaveatRef = builder.objectRef<Caveat>("WikiCaveat").implement({
  description: "One thing that a list could not see.",
  fields: (t) => ({
    code: t.expose("code", { type: WikiCaveatCodeRef, description: "Its kind." }),
    count: t.exposeInt("count", { nullable: true, description: "How many, where that is known." }),
    message: t.exposeString("message", { description: "What was left out, and what would bring it in." }),
  }),
});
