import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../support/cleanup.ts";
import { runScript } from "../support/programs.ts";
import { count, median, megabytes, type Options, type Report, type Row, seconds, times } from "../support/report.ts";
import { type Run, serve } from "../vault/measure.ts";
import { type Ending, minutes } from "../vault/minutes.ts";

const MOST_LIBRARY_TIMES = 1.5;
const USUAL_TOPICS = 8;
/** Sorting and B-trees add a logarithm to any linear load. */
const MOST_TIMES_FOR_TEN = 12;

export async function files({ isQuick }: Options): Promise<Report> {
  const [notes, rounds, topics] = isQuick ? [50, 1, 50] : [1000, 3, 500];
  const [word, markdown] = [folderOf("docx", notes, USUAL_TOPICS), folderOf("md", notes, USUAL_TOPICS)];
  const all: Record<"bare" | "word" | "markdown", number[]> = { bare: [], word: [], markdown: [] };
  for (let round = 0; round < rounds; round++) {
    all.bare.push(Number(runScript("vault/bare-word.ts", word)));
    all.word.push((await load(word)).loadMs);
    all.markdown.push((await load(markdown)).loadMs);
  }
  const [bare, asWord, asMarkdown] = [median(all.bare), median(all.word), median(all.markdown)];
  const most = MOST_LIBRARY_TIMES * bare + asMarkdown;
  const rows: Row[] = [
    {
      what: `${count(notes)} Word minutes, to the first answer`,
      measured: `${seconds(asWord)}; mammoth alone takes ${seconds(bare)}, and the same as Markdown ${seconds(asMarkdown)}`,
      target: `At most ${seconds(most)}`,
      isMet: asWord <= most,
    },
  ];

  for (const ending of ["txt", "html", "docx", "pdf"] as const) {
    const loadOf = (topics: number): Promise<Run> => load(folderOf(ending, 1, topics));
    const [least, long, longer] = [await loadOf(1), await loadOf(topics), await loadOf(10 * topics)];
    const [ms, longerMs] = [long.loadMs - least.loadMs, longer.loadMs - least.loadMs];
    const [memory, longerMemory] = [long, longer].map((run) => run.peakMegabytes - least.peakMegabytes) as [
      number,
      number,
    ];
    rows.push({
      what: `One \`.${ending}\` of ${count(5 * topics)} paragraphs, and of ten times as many`,
      measured: `${seconds(ms)} and ${seconds(longerMs)} (${times(longerMs / ms)}); ${megabytes(memory)} and ${megabytes(longerMemory)}`,
      target: `At most ${MOST_TIMES_FOR_TEN} times, in both`,
      isMet: longerMs <= MOST_TIMES_FOR_TEN * ms && longerMemory <= MOST_TIMES_FOR_TEN * memory,
    });
  }
  const setting = `Generated minutes, on \`--data\`. The first row gives medians of ${rounds} runs. The others give what a file takes beyond one of seven paragraphs.`;
  return { setting, rows };
}

function folderOf(ending: Ending, notes: number, topics: number): string {
  const dir = temporaryFolder();
  for (let serial = 0; serial < notes; serial++)
    writeFileSync(join(dir, `Minutes ${serial}.${ending}`), minutes(ending, serial, topics));
  return dir;
}

async function load(dir: string): Promise<Run> {
  const run = await serve(dir, 0, ["--data", temporaryFolder()]);
  if (run.log.includes("skipped")) throw new Error(`A file was not read: ${run.log}`);
  return run;
}
