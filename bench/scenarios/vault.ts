import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../support/cleanup.ts";
import {
  count,
  median,
  megabytes,
  millis,
  type Options,
  percent,
  type Report,
  type Row,
  seconds,
  times,
} from "../support/report.ts";
import { VaultWriter } from "../vault/generate.ts";
import { type Run, serve, timeBareParse, timeWarmWalk } from "../vault/measure.ts";

const MOST_BARE_PARSES = 7;
const MOST_MEGABYTES = 300;
const MOST_LARGE_MEGABYTES = 700;
const MOST_WALKS_FOR_HEALTH = 200;
const LONG_MEETING_BYTES = 100 * 1024;
const MOST_MS_FOR_ONE_FILE = 10_000;
/** Half a second, after the 100 ms that the watcher waits for a burst of saves to end. */
const MOST_EDIT_MS = 600;
/** Sorting and B-trees add a logarithm to any linear load. */
const MOST_TIMES_FOR_FOUR = 4.8;

export async function vault({ isQuick }: Options): Promise<Report> {
  const [notes, rounds, edits] = isQuick ? [650, 1, 2] : [6500, 3, 10];
  const root = temporaryFolder();
  const dir = join(root, "Vault");
  const writer = new VaultWriter(notes);
  const size = megabytes(writer.write(dir) / 2 ** 20);
  const rows: Row[] = [];
  const row = (what: string, measured: string, target: string, isMet: boolean): void => {
    rows.push({ what, measured, target, isMet });
  };

  const sample = (await serve()).peakMegabytes;
  const bareParses: number[] = [];
  const [runs, relaunches]: Run[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const data = ["--data", temporaryFolder()];
    bareParses.push(timeBareParse(dir));
    runs.push(await serve(dir, edits, data));
    relaunches.push(await serve(dir, 0, data));
  }
  const bare = median(bareParses);
  const load = median(runs.map((run) => run.loadMs));
  const relaunch = median(relaunches.map((run) => run.loadMs));
  const memory = median(runs.map((run) => run.peakMegabytes)) - sample;
  const edit = median(runs.flatMap((run) => run.editsMs));
  row(
    "First load, to the first answer",
    `${seconds(load)}, ${times(load / bare)} markdown-it's bare parse (${seconds(bare)})`,
    `At most ${MOST_BARE_PARSES} times`,
    load <= MOST_BARE_PARSES * bare,
  );
  row("Second launch", `${seconds(relaunch)}, ${percent(relaunch / load)} of it`, "At most 25%", relaunch <= load / 4);
  row(
    "One edited note, from its saving to its showing",
    millis(edit),
    `At most ${millis(MOST_EDIT_MS)}`,
    edit <= MOST_EDIT_MS,
  );
  row(
    `Peak memory, over the load and ${edits} edits`,
    `${megabytes(memory)} more than the sample (${megabytes(sample)})`,
    `At most ${MOST_MEGABYTES} MB more`,
    memory <= MOST_MEGABYTES,
  );

  const minutes = join(root, "Minutes");
  mkdirSync(minutes);
  for (let index = 0; index < notes / 26; index++)
    writeFileSync(join(minutes, `Meeting ${index}.md`), writer.longMeeting(LONG_MEETING_BYTES));
  const bareMinutes = timeBareParse(minutes);
  // The generated text has so few words that many become topics, and each paragraph mentions several.
  for (const flags of [[], ["--no-topics"]]) {
    const { loadMs, log } = await serve(minutes, 0, ["--data", temporaryFolder(), ...flags]);
    row(
      [`First load of ${count(notes / 26)} meetings of 100 kB`, ...flags].join(", with "),
      `${seconds(loadMs)} for ${log.match(/[\d,]+ mentions/)}, ${times(loadMs / bareMinutes)} the bare parse (${seconds(bareMinutes)})`,
      `At most ${MOST_BARE_PARSES} times`,
      loadMs <= MOST_BARE_PARSES * bareMinutes,
    );
  }

  // Past 24 MB of text a note is parsed twice rather than kept, so growth is judged between two vaults beyond that step.
  const loadOf = (factor: number): Promise<Run> => {
    const larger = join(root, `Vault ${factor}`);
    new VaultWriter(factor * notes).write(larger);
    return serve(larger, edits, ["--data", temporaryFolder()]);
  };
  const [middle, large] = [await loadOf(2.5), await loadOf(10)];
  row(
    "Ten times the notes",
    `${seconds(large.loadMs)}: ${times(large.loadMs / load)} as long, and ${times(large.loadMs / middle.loadMs)} a quarter of them (${seconds(middle.loadMs)})`,
    `At most ${MOST_TIMES_FOR_FOUR} times a quarter`,
    large.loadMs <= MOST_TIMES_FOR_FOUR * middle.loadMs,
  );
  row(
    "Their peak memory, and one edit among them",
    `${megabytes(large.peakMegabytes)}; ${millis(median(large.editsMs))}`,
    `Under ${MOST_LARGE_MEGABYTES} MB`,
    large.peakMegabytes < MOST_LARGE_MEGABYTES,
  );

  const healthWaits = [...runs, middle, large].map((run) => run.healthMs);
  for (const [what, text] of hardFiles(writer)) {
    writeFileSync(join(dir, "Hard.md"), text);
    const run = await serve(dir, edits, ["--data", temporaryFolder()]);
    healthWaits.push(run.healthMs);
    const outcome = run.log.includes("Hard.md") ? "Warned of" : "Read";
    row(
      `The vault and ${what}`,
      `${outcome}; loads in ${seconds(run.loadMs)}, with ${megabytes(run.peakMegabytes - sample)} more`,
      `At most ${seconds(MOST_MS_FOR_ONE_FILE)} over the load; ${MOST_MEGABYTES} MB more`,
      run.loadMs - load <= MOST_MS_FOR_ONE_FILE && run.peakMegabytes - sample <= MOST_MEGABYTES,
    );
  }
  const [health, walk] = [Math.max(...healthWaits), await timeWarmWalk()];
  row(
    "The longest wait of `/health` during any load of a vault",
    `${millis(health)}, the time of ${count(health / walk)} warm walks`,
    `At most ${MOST_WALKS_FOR_HEALTH}`,
    health <= MOST_WALKS_FOR_HEALTH * walk,
  );
  const setting = `A folder of ${count(notes)} notes, ${size}, on \`--data\`. The first four rows are medians of ${rounds} runs.`;
  return { setting, rows };
}

function hardFiles(writer: VaultWriter): [what: string, text: string][] {
  const levels = Array.from({ length: 9 }, (_, level) => `k${level + 1}: &k${level + 1} [${`*k${level},`.repeat(10)}]`);
  return [
    ["one 9 MB note", writer.longMeeting(9 * 2 ** 20)],
    ["a line of 100,000 `[`", "[".repeat(100_000)],
    ["YAML aliases that expand a billionfold", ["---", "k0: &k0 x", ...levels, "---", "Text."].join("\n")],
  ];
}
