import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { temporaryFolder } from "../support/cleanup.ts";
import { measureRates } from "../support/load.ts";
import { keyFor, startGateway } from "../support/programs.ts";
import { variedWalk } from "../support/queries.ts";
import {
  atMost,
  count,
  megabytes,
  memoryRow,
  type Options,
  type Report,
  type Row,
  seconds,
} from "../support/report.ts";
import type { Operation, Server } from "../support/server.ts";
import { startTiro } from "../support/upstream.ts";

const AT_ONCE = 10;
const PEOPLE = 120;
const MOST_WALKS = 1000;

const onCrowd = (selection: string): Operation => ({ query: `{ workspace { ${selection} } }` });
const MISSING = Array.from({ length: 10_000 }, (_, n) => ({ __typename: "WikiPage", guid: `gone${n}` }));

export async function heavy({ isQuick }: Options): Promise<Report> {
  const upstream = await startTiro({ limit: Infinity, latencyMs: 0 });
  const walker = startGateway(keyFor(upstream));
  const { warm } = await measureRates({ warm: { server: walker, operation: variedWalk } }, isQuick ? 1 : 3, 1);
  await walker.stop();
  const mostMs = (MOST_WALKS * 1000) / warm.perSecond;

  const gateway = startGateway({}, ["--notes", crowd(), "--timeout", "120"]);
  const { workspace } = await gateway.data<{ workspace: { guid: string } }>(onCrowd("guid pages { totalCount }"));
  const fields = "guid id name pageType description aliasCount entitySubtype mentionCount workspaceGuid __typename";
  const cases: [string, Operation, boolean][] = [
    [
      "96,000 pages of ten fields",
      onCrowd(
        `pages(first: 120) { nodes { links(first: 100) { nodes { links(first: 6) { nodes { ${fields} } } } } } }`,
      ),
      true,
    ],
    [
      "10,000 missing entities",
      {
        query: "query ($all: [_Any!]!) { _entities(representations: $all) { __typename } }",
        variables: { all: MISSING.map((page) => ({ ...page, workspaceGuid: workspace.guid })) },
      },
      true,
    ],
    [
      "A million objects, refused",
      onCrowd("graph(limit: 200) { edges { source { links(first: 100) { nodes { name } } } } }"),
      false,
    ],
  ];

  const rows: Row[] = [];
  let surprises = 0;
  for (const [what, operation, isPermitted] of cases) {
    const start = performance.now();
    const replies = Promise.all(Array.from({ length: isQuick ? 2 : AT_ONCE }, () => read(gateway, operation)));
    const longest = await longestHealthWait(gateway, replies);
    const answers = await replies;
    surprises += answers.filter(({ hasErrors }) => hasErrors === isPermitted).length;
    rows.push({
      what: `${what} (${megabytes((answers[0]?.bytes ?? 0) / 2 ** 20)} each, ${seconds(performance.now() - start)} for all)`,
      measured: `${count(longest)} ms`,
      target: `At most ${count(mostMs)} ms`,
      isMet: longest <= mostMs,
    });
  }
  return {
    setting:
      `The longest wait of \`/health\` beside ${AT_ONCE} copies of a query, on a folder of ${PEOPLE} people who all link to each other. ` +
      `The target is the time of ${count(MOST_WALKS)} warm walks.`,
    rows: [...rows, atMost("Wrongly answered or refused", surprises, 0), memoryRow(gateway.peakMegabytes)],
  };
}

function crowd(): string {
  const folder = temporaryFolder();
  const names = Array.from({ length: PEOPLE }, (_, n) => `Person ${n}`);
  const everyone = names.map((name) => `- [[${name}]]`).join("\n");
  for (const name of names) writeFileSync(join(folder, `${name}.md`), everyone);
  return folder;
}

/** Parses nothing, so that this process is free to time `/health`. */
async function read(gateway: Server, operation: Operation): Promise<{ bytes: number; hasErrors: boolean }> {
  const reply = Buffer.from(await (await gateway.post(operation)).arrayBuffer());
  return { bytes: reply.length, hasErrors: reply.includes('"errors":') };
}

async function longestHealthWait(gateway: Server, until: Promise<unknown>): Promise<number> {
  const health = new URL("/health", await gateway.url);
  let longest = 0;
  const over = until.then(() => true);
  while (!(await Promise.race([over, sleep(10, false)]))) {
    const start = performance.now();
    await (await fetch(health)).arrayBuffer();
    longest = Math.max(longest, performance.now() - start);
  }
  return longest;
}
