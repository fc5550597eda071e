import { setTimeout as sleep } from "node:timers/promises";
import { isWikiError } from "../../src/errors.ts";
import { seeded } from "../../test/support/wiki.ts";
import { misbehave, ONE_IN, REDIRECTED } from "../soak/faults.ts";
import { isTrue, QUESTIONS } from "../soak/questions.ts";
import { repeatFor } from "../support/clients.ts";
import { keyFor, NO_BUDGET, startGateway } from "../support/programs.ts";
import { atMost, count, median, megabytes, memoryRow, type Options, percent, type Report } from "../support/report.ts";
import { PAGES, startTiro } from "../support/upstream.ts";

const CLIENTS = 16;
/** Without these the cache would soon hold all that is asked, and no call would be left to fail. */
const READS_THROUGH_ONE_IN = 4;
const LEAST_IN_FULL = 0.95;
const MOST_GROWTH = 0.1;

export async function soak({ isQuick }: Options): Promise<Report> {
  const seconds = isQuick ? 15 : 120;
  const upstream = await startTiro({ limit: Infinity });
  const faults: string[] = [];
  upstream.intercept = misbehave(faults);
  const gateway = startGateway(keyFor(upstream), NO_BUDGET);
  await gateway.url;
  const random = seeded(1);
  const codes: string[] = [];
  const resident: number[] = [];
  let [queries, whole, wrong, untyped] = [0, 0, 0, 0];

  const asking = repeatFor(seconds, CLIENTS, async () => {
    const question = QUESTIONS[random(QUESTIONS.length)](upstream.wiki, upstream.wiki.page(`p${random(PAGES)}`));
    const readsThrough = random(READS_THROUGH_ONE_IN) === 0;
    const result = await gateway.ask(question.operation, readsThrough ? { "cache-control": "no-cache" } : {});
    const errors = result.errors ?? [];
    queries++;
    if (errors.length === 0) whole++;
    if (!isTrue(result, question) && wrong++ === 0) console.error("Wrong:", JSON.stringify({ question, result }));
    for (const error of errors) {
      // Any other code, such as NOT_FOUND, would blame the question for the upstream's fault.
      if (isWikiError(error, "UPSTREAM_UNAVAILABLE", "UPSTREAM_CONTRACT", "RATE_LIMITED"))
        codes.push(error.extensions.code);
      else if (untyped++ === 0) console.error("Untyped:", JSON.stringify({ question, error }));
    }
  });
  const sampling = repeatFor(seconds, 1, async () => {
    await sleep(250);
    resident.push(gateway.residentMegabytes);
  });
  await Promise.all([asking, sampling]).catch((cause: unknown) => {
    throw new Error(`The gateway stopped answering:\n${gateway.log}`, { cause });
  });

  const quarter = resident.length / 4;
  const quarters = [0, 1, 2, 3].map((n) => median(resident.slice(n * quarter, (n + 1) * quarter)));
  return {
    setting:
      `${CLIENTS} clients ask ${QUESTIONS.length} kinds of query for ${seconds} s, one in ${READS_THROUGH_ONE_IN} with \`no-cache\`. ` +
      `One upstream call in ${ONE_IN} fails, and there is no rate limit. Every answer is checked against the wiki.`,
    rows: [
      { what: `Faults, in ${count(upstream.calls.length)} calls`, measured: tally(faults) },
      {
        what: "Queries answered in full",
        measured: `${count(whole)} of ${count(queries)} (${percent(whole / queries)})`,
        target: `At least ${percent(LEAST_IN_FULL)}`,
        isMet: whole >= LEAST_IN_FULL * queries,
      },
      { what: "Typed errors", measured: tally(codes) },
      atMost("Answers with wrong data", wrong, 0),
      atMost("Untyped or misleading errors", untyped, 0),
      atMost("Redirects followed", upstream.calls.filter(({ route }) => route === REDIRECTED).length, 0),
      atMost("Crashes", Number(!gateway.isRunning), 0),
      {
        what: "Resident memory, the median of each quarter",
        measured: quarters.map(megabytes).join(", "),
        target: `The last at most ${percent(MOST_GROWTH)} over the one before`,
        isMet: quarters[3] <= (1 + MOST_GROWTH) * quarters[2],
      },
      memoryRow(gateway.peakMegabytes),
    ],
  };
}

function tally(names: string[]): string {
  const kinds = [...new Set(names)].sort();
  return kinds.map((kind) => `${kind}: ${count(names.filter((name) => name === kind).length)}`).join(", ") || "None";
}
