// npm run bench -- [scenario...] [--quick] [--meetings DIR --questions FILE [--embeddings MODEL] [--data DIR]]

// Measures the built product and prints Markdown. It needs Linux, and exits with 1 if a target is missed.
import { availableParallelism, cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { aged } from "./scenarios/aged.ts";
import { agents } from "./scenarios/agents.ts";
import { ask } from "./scenarios/ask.ts";
import { calls } from "./scenarios/calls.ts";
import { files } from "./scenarios/files.ts";
import { heavy } from "./scenarios/heavy.ts";
import { identity } from "./scenarios/identity.ts";
import { keys } from "./scenarios/keys.ts";
import { large } from "./scenarios/large.ts";
import { overload } from "./scenarios/overload.ts";
import { questions } from "./scenarios/questions.ts";
import { recorded } from "./scenarios/recorded.ts";
import { replicas } from "./scenarios/replicas.ts";
import { scale } from "./scenarios/scale.ts";
import { search } from "./scenarios/search.ts";
import { shares } from "./scenarios/shares.ts";
import { soak } from "./scenarios/soak.ts";
import { startup } from "./scenarios/startup.ts";
import { subscribers } from "./scenarios/subscribers.ts";
import { sync } from "./scenarios/sync.ts";
import { team } from "./scenarios/team.ts";
import { throughput } from "./scenarios/throughput.ts";
import { vault } from "./scenarios/vault.ts";
import { whole } from "./scenarios/whole.ts";
import { cleanUp } from "./support/cleanup.ts";
import { count, type Options, type Report, seconds, toMarkdown } from "./support/report.ts";
import { LATENCY_MS, PAGES } from "./support/upstream.ts";

const SCENARIOS: Record<string, (options: Options) => Promise<Report>> = {
  throughput,
  heavy,
  subscribers,
  calls,
  team,
  sync,
  aged,
  recorded,
  scale,
  large,
  overload,
  soak,
  keys,
  identity,
  shares,
  replicas,
  startup,
  agents,
  vault,
  files,
  search,
  ask,
  questions,
  whole,
};

const { values, positionals } = parseArgs({
  options: {
    quick: { type: "boolean", default: false },
    meetings: { type: "string" },
    questions: { type: "string" },
    embeddings: { type: "string" },
    data: { type: "string" },
  },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(SCENARIOS, name));
if (unknown !== undefined) {
  console.error(`There is no scenario "${unknown}". Choose from: ${Object.keys(SCENARIOS).join(", ")}.`);
  process.exit(2);
}

process.on("exit", cleanUp);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, with ${count(totalmem() / 2 ** 30)} GB`;
console.log(`Node ${process.version} on ${hardware}.`);
console.log(
  `Unless a table says otherwise, the upstream has ${count(PAGES)} pages, ${LATENCY_MS} ms of latency and Tiro's limit.`,
);
console.log("The peer is Apollo Server with RESTDataSource and its TTL cache.");
if (values.quick) console.log("This is a quick run: too short for its figures to count.");

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const start = performance.now();
  console.log(`\n## ${name}\n`);
  try {
    const report = await scenario({ ...values, isQuick: values.quick });
    console.log(toMarkdown(report));
    if (report.rows.some(({ isMet }) => isMet === false)) process.exitCode = 1;
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  await cleanUp();
  console.error(`\n(${name} took ${seconds(performance.now() - start)})`);
}
