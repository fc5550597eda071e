import { causeOf, createRedis, patiently } from "../../sources/tiro/rest/redis.ts";
import { keyRoutes } from "../../sources/tiro/rest/routes.ts";
import type { Transport } from "../../sources/tiro/rest/transport.ts";
import { storeOf } from "../../sources/tiro/shared/shared-mirror.ts";
import { sealOf } from "../../sources/tiro/shared/sharing.ts";
import type { StoreStatus } from "../../sources/tiro/shared/store.ts";
import { printable } from "../terminal.ts";
import { attempt, type Finding } from "./finding.ts";

/** For each wiki of a key that replicas share: who holds its lease, and how far each replica lags. It opens no entry. */
export async function examineSharing(
  redisUrl: string,
  apiUrl: string,
  key: string,
  source: Transport,
): Promise<Finding[]> {
  const { data } = await attempt(source, keyRoutes.workspaces());
  const redis = createRedis(redisUrl).on("error", () => {});
  try {
    await patiently(redis.connect());
    const findings: Finding[] = [];
    for (const [index, { guid }] of (data?.workspaces ?? []).entries()) {
      for (const wholeNotes of [true, false]) {
        const status = await storeOf({ redis }, sealOf(key, apiUrl, guid, wholeNotes)).status();
        const which = `workspace ${index + 1}, ${wholeNotes ? "with" : "without"} whole notes`;
        if (status.entries + status.lags.length > 0)
          findings.push({ verdict: "fine", note: printable(`${which}: ${inWords(status)}`) });
      }
    }
    return findings.length > 0 ? findings : [{ verdict: "skipped", note: "no replica has shared a wiki of this key" }];
  } catch (error) {
    return [{ verdict: "failed", note: `Redis ${causeOf(error)}, so each replica syncs by itself` }];
  } finally {
    redis.disconnect();
  }
}

function inWords({ entries, holder, lags }: StoreStatus): string {
  const lease = holder ? `${holder} holds the lease` : "nobody holds the lease, as no work is due";
  return [`${entries} entries`, lease, ...lags.map(([replica, lag]) => `${replica} lags by ${lag}`)].join("; ");
}
