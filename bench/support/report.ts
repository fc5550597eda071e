/** One line of a scenario's table. A figure with no target is only reported. */
export interface Row {
  what: string;
  measured: string;
  target?: string;
  isMet?: boolean;
}

export interface Report {
  /** What was done, in a sentence or two. */
  setting: string;
  rows: Row[];
}

export interface Options {
  /** Shortens every duration: enough to see that a scenario runs, too little for its figures to count. */
  isQuick: boolean;
  /** For the scenario `questions`: a folder of meetings, a file of questions, a model, and where to keep its vectors. */
  meetings?: string;
  questions?: string;
  embeddings?: string;
  data?: string;
}

const MOST_MEGABYTES = 450;

export function toMarkdown({ setting, rows }: Report): string {
  const lines = rows.map(({ what, measured, target = "", isMet }) => {
    const verdict = isMet === undefined ? "" : isMet ? "yes" : "**no**";
    return `| ${what} | ${measured} | ${target} | ${verdict} |`;
  });
  return [setting, "", "| What | Measured | Target | Met |", "| --- | --- | --- | --- |", ...lines].join("\n");
}

export function atMost(what: string, measured: number, most: number): Row {
  const target = most === 0 ? "None" : `At most ${count(most)}`;
  return { what, measured: count(measured), target, isMet: measured <= most };
}

export function memoryRow(peak: number, what = "Peak resident memory"): Row {
  return { what, measured: megabytes(peak), target: `Under ${MOST_MEGABYTES} MB`, isMet: peak < MOST_MEGABYTES };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export const count = (amount: number): string => Math.round(amount).toLocaleString("en");
export const megabytes = (amount: number): string => `${count(amount)} MB`;
export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
export const times = (ratio: number): string => `${ratio.toFixed(1)} times`;
export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
export const millis = (ms: number): string => `${ms < 10 ? ms.toFixed(1) : count(ms)} ms`;
