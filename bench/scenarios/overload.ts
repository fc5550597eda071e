import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../../test/support/wiki.ts";
import { CLIENTS, repeatFor } from "../support/clients.ts";
import { keyFor, startGateway } from "../support/programs.ts";
import { walk } from "../support/queries.ts";
import { atMost, count, memoryRow, type Options, percent, type Report } from "../support/report.ts";
import type { Result } from "../support/server.ts";
import { count429s, PAGES, startTiro } from "../support/upstream.ts";

const PAUSE_MS = 250;

export async function overload({ isQuick }: Options): Promise<Report> {
  // Past a minute, since a budget that frees its calls too early draws its 429s only then.
  const seconds = isQuick ? 15 : 70;
  const upstream = await startTiro();
  const gateway = startGateway(keyFor(upstream));
  await gateway.data(walk());
  const random = seeded(1);
  const spread: Result[] = [];
  const cached: Result[] = [];

  const client = (results: Result[], pick: () => string | undefined) => async () => {
    results.push(await gateway.ask(walk(pick())));
    await sleep(PAUSE_MS);
  };
  await Promise.all([
    repeatFor(
      seconds,
      CLIENTS,
      client(spread, () => `p${random(PAGES)}`),
    ),
    repeatFor(
      seconds,
      1,
      client(cached, () => undefined),
    ),
  ]);

  const answered = spread.filter(({ errors }) => !errors).length;
  const otherErrors = spread
    .flatMap(({ errors = [] }) => errors)
    .filter(({ extensions }) => extensions?.code !== "RATE_LIMITED" || !(Number(extensions.retryAfterSeconds) > 0));
  return {
    setting:
      `${CLIENTS} clients walk from random pages for ${seconds} s, with ${PAUSE_MS} ms between walks, ` +
      "while one more repeats a walk that is cached.",
    rows: [
      atMost(`429s, in ${count(upstream.calls.length)} upstream calls`, count429s(upstream), 0),
      atMost(`Failures, in ${count(cached.length)} cached walks`, cached.filter(({ errors }) => errors).length, 0),
      atMost("Errors other than `RATE_LIMITED` with `retryAfterSeconds`", otherErrors.length, 0),
      {
        what: "Random walks answered in full",
        measured: `${count(answered)} of ${count(spread.length)} (${percent(answered / spread.length)})`,
      },
      memoryRow(gateway.peakMegabytes),
    ],
  };
}
