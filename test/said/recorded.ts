// A made-up Tiro workspace whose notes have speakers and summaries.
import { expect } from "vitest";
import { gatewayOn, unlimitedUpstream } from "../mirror/synced.ts";
import { TestWiki } from "../support/wiki.ts";

export const MARCH = Date.parse("2026-03-05T09:00:00Z");
export const APRIL = Date.parse("2026-04-07T09:00:00Z");

/** Notes 7 and 8 are tied to mentions, and note 9 has none. */
export function recordedWiki() {
  const wiki = new TestWiki();
  wiki.add("ann", { name: "Ann Lee", aliases: ["Annie"], subtype: "PERSON" });
  wiki.add("bo", { name: "Bo Kim", subtype: "PERSON" });
  wiki.add("pricing", { name: "Pricing" });
  wiki.add("hiring", { name: "Hiring" });

  wiki.note(
    7,
    MARCH,
    [["Good morning."], ["Pricing is too low.", "pricing"], ["Is that all? No, Hiring is slow.", "hiring"]],
    ["Ann Lee", "Bo Kim"],
  );
  wiki.diarize(7, 1, [["Pricing is too low.", "SPEAKER_0", "Annie"]]);
  wiki.diarize(7, 2, [
    ["Is that all?", "SPEAKER_2", "Émile Roy"],
    ["No,", "SPEAKER_1", "Bo Kim"],
    ["Hiring is slow.", "SPEAKER_1", "Bo Kim"],
  ]);
  wiki.summarize(7, "## Decisions\n- Raise Pricing by a tenth.\n\n## Action items\n- Bo Kim to write the job ad.\n");

  wiki.note(8, APRIL, [["Pricing held up.", "pricing"]], ["Bo Kim"]);
  wiki.diarize(8, 0, [["Pricing held up.", "SPEAKER_0", "Bo Kim"]]);
  wiki.summarize(8, "## Decisions\n- Keep the yearly plan.\n");

  wiki.note(9, APRIL + 3_600_000, [["Lunch first, Hiring later."]]);
  wiki.diarize(9, 0, [["Lunch first, Hiring later.", "SPEAKER_0", null]]);
  return wiki;
}

/** A gateway that has read the summaries too. */
export async function startRecorded(wiki = recordedWiki(), options = {}, intercept = undefined) {
  const upstream = Object.assign(await unlimitedUpstream(wiki), { intercept });
  const gateway = await gatewayOn(upstream, options);

  /** A workspace's fields, which must not fail. */
  async function select(fields: string, isPartial = false) {
    const { data, errors } = await gateway.ask(`{ workspace(partial: ${isPartial}) { ${fields} } }`);
    expect(errors).toBeUndefined();
    return data.workspace;
  }
  const caveats = async () =>
    (await select("passages { caveats { code } }", true)).passages.caveats.map(({ code }) => code);
  const settled = () => expect.poll(caveats, { timeout: 20_000 }).not.toContain("SYNCING");
  const texts = async (filter: string, isPartial = false) =>
    (await select(`passages(${filter}) { nodes { text } }`, isPartial)).passages.nodes.map(({ text }) => text).sort();

  await settled();
  return { ...gateway, select, caveats, settled, texts, syncRoutes: upstream.takeRoutes() };
}
