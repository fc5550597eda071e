// Measures the built product on a generated vault, and prints each figure beside its target as a Markdown table.
// Run `npm run build`, then `npx tsx bench/vault.ts`. It needs Linux, and exits with 1 if a target is missed.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { VaultWriter } from "./vault/generate.ts";
import { type Run, serve, timeBareParse } from "./vault/measure.ts";

const NOTES = 6500;
const ROUNDS = 3;
const EDITS = 10;
const MOST_BARE_PARSES = 6;
const MOST_MEGABYTES = 300;
const MOST_MS_FOR_ONE_FILE = 10_000;

const root = mkdtempSync(join(tmpdir(), "tiro-bench-"));
try {
  await main(join(root, "Vault"), join(root, "Large"));
} finally {
  rmSync(root, { recursive: true });
}

async function main(dir: string, largeDir: string): Promise<void> {
  const writer = new VaultWriter(NOTES);
  const size = megabytes(writer.write(dir) / 2 ** 20);
  console.log(`${NOTES.toLocaleString("en")} notes, ${size}. The first three rows are medians of ${ROUNDS} runs.`);
  console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}.\n`);
  console.log("| What | Measured | Target | Met |\n| --- | --- | --- | --- |");

  const sample = (await serve()).peakMegabytes;
  const bareParses: number[] = [];
  const runs: Run[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    bareParses.push(timeBareParse(dir));
    runs.push(await serve(dir, EDITS));
  }
  const bare = median(bareParses);
  const load = median(runs.map((run) => run.loadMs));
  const memory = median(runs.map((run) => run.peakMegabytes)) - sample;
  const edit = median(runs.flatMap((run) => run.editsMs));
  row(
    "Load, to the first answer",
    `${seconds(load)}, ${times(load / bare)} markdown-it's bare parse (${seconds(bare)})`,
    `At most ${MOST_BARE_PARSES} times`,
    load <= MOST_BARE_PARSES * bare,
  );
  row(
    `Peak memory, over the load and ${EDITS} edits`,
    `${megabytes(memory)} more than the sample (${megabytes(sample)})`,
    `At most ${MOST_MEGABYTES} MB more`,
    memory <= MOST_MEGABYTES,
  );
  row("One edited note, to its showing", seconds(edit), "Less than the load", edit < load);

  new VaultWriter(10 * NOTES).write(largeDir);
  const large = await serve(largeDir, EDITS);
  const largeMemory = large.peakMegabytes - sample;
  row(
    "Ten times the notes",
    `${seconds(large.loadMs)}, ${times(large.loadMs / load)}; ${megabytes(largeMemory)} more, ${times(largeMemory / memory)}`,
    "At most 10 times each",
    large.loadMs <= 10 * load && largeMemory <= 10 * memory,
  );

  for (const [what, text] of hardFiles(writer)) {
    writeFileSync(join(dir, "Hard.md"), text);
    const run = await serve(dir, EDITS);
    const outcome = run.log.includes("Hard.md") ? "Warned of" : "Read";
    row(
      `The vault and ${what}`,
      `${outcome}; loads in ${seconds(run.loadMs)}, with ${megabytes(run.peakMegabytes - sample)} more`,
      `At most ${seconds(MOST_MS_FOR_ONE_FILE)} over the load; ${MOST_MEGABYTES} MB more`,
      run.loadMs - load <= MOST_MS_FOR_ONE_FILE && run.peakMegabytes - sample <= MOST_MEGABYTES,
    );
  }
}

function hardFiles(writer: VaultWriter): [what: string, text: string][] {
  const levels = Array.from({ length: 9 }, (_, level) => `k${level + 1}: &k${level + 1} [${`*k${level},`.repeat(10)}]`);
  return [
    ["one 9 MB note", writer.longMeeting(9 * 2 ** 20)],
    ["a line of 100,000 `[`", "[".repeat(100_000)],
    ["YAML aliases that expand a billionfold", ["---", "k0: &k0 x", ...levels, "---", "Text."].join("\n")],
  ];
}

function row(what: string, measured: string, target: string, isMet: boolean): void {
  console.log(`| ${what} | ${measured} | ${target} | ${isMet ? "yes" : "**no**"} |`);
  if (!isMet) process.exitCode = 1;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(1)} s`;
}

function megabytes(amount: number): string {
  return `${Math.round(amount).toLocaleString("en")} MB`;
}

function times(ratio: number): string {
  return `${ratio.toFixed(1)} times`;
}
