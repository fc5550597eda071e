import { median } from "./report.ts";

export const WARM_UP_ROUNDS = 3;

/** Runs the tasks in turn, `rounds` times over, and gives each one's median in milliseconds. */
export async function measureTimes<Name extends string>(
  tasks: Record<Name, (round: number) => unknown>,
  rounds: number,
): Promise<Record<Name, number>> {
  const runs = Object.entries<(round: number) => unknown>(tasks).map(([name, task]) => ({
    name,
    task,
    times: [] as number[],
  }));
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    for (const { task, times } of runs) {
      const start = performance.now();
      await task(round);
      if (round >= WARM_UP_ROUNDS) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}
