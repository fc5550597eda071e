import { StartError } from "../errors.ts";
import { VERSION } from "../primitives/version.ts";
import { TiroHttp } from "../sources/tiro/rest/http.ts";
import { createToolFinder, FIELDS, type Subject } from "./doctor/dependents.ts";
import { examine } from "./doctor/examine.ts";
import { type Finding, isFault } from "./doctor/finding.ts";
import { examineNotes } from "./doctor/notes.ts";
import { tryRedis } from "./doctor/redis.ts";
import type { Flags } from "./flags.ts";
import { createLog } from "./log.ts";
import { settingsFrom } from "./settings.ts";

const SKIPPED: Finding = { verdict: "skipped", note: "no workspace, page or note to try it on" };

/** Prints a line for each route of each key, and exits 1 for a refusal, a failure or a difference. */
export async function doctor(flags: Flags): Promise<void> {
  if (flags.notes) return examineNotes(flags.notes, flags.ignore ?? [], await createLog(flags, "warn"));
  const settings = settingsFrom(flags, {});
  const { apiKeys, apiUrl, redisUrl } = settings;
  if (apiKeys.length === 0) throw new StartError("doctor needs TIRO_API_KEY, to try Tiro's routes with");
  const http = new TiroHttp(settings);
  const toolsOf = createToolFinder();

  console.log(`tiro-graph ${VERSION} on Node ${process.versions.node}, calling ${new URL(apiUrl).origin}`);
  if (redisUrl) report("REDIS_URL", await tryRedis(redisUrl));
  for (const [index, key] of apiKeys.entries()) {
    console.log(`\nKey ${index + 1} of ${apiKeys.length}`);
    if (!/^[^.]+\..+/.test(key)) {
      report("TIRO_API_KEY", {
        verdict: "refused",
        note: "it lacks its secret half; a key has the form {id}.{secret}",
      });
      continue;
    }
    const findings = await examine(http.transport(key));
    for (const subject of Object.keys(FIELDS) as Subject[]) {
      const dependents = `fields: ${FIELDS[subject].join(", ")}; tools: ${toolsOf(subject).join(", ") || "none"}`;
      report(subject, findings[subject] ?? SKIPPED, dependents);
    }
    if (!redisUrl) continue;
    const { examineSharing } = await import("./doctor/sharing.ts");
    for (const finding of await examineSharing(redisUrl, apiUrl, key, http.transport(key)))
      report("shared mirror", finding);
  }
  await http.close();
}

function report(subject: string, finding: Finding, dependents?: string): void {
  if (isFault(finding)) process.exitCode = 1;
  const details = [finding.note, dependents && `[${dependents}]`].filter(Boolean).join("  ");
  console.log(`${subject.padEnd(27)} ${finding.verdict.padEnd(8)} ${details}`.trimEnd());
}
