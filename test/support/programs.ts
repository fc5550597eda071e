import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const PROGRAMS = {
  Redis: ["redis-server"],
  Chromium: ["chromium", "chromium-browser", "google-chrome"],
};

/** The program's path, or undefined where the tests that need it must be skipped. */
export function findProgram(program: keyof typeof PROGRAMS) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return PROGRAMS[program].flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `.ci/run` installs it. It is no dependency, since it is so large. */
export const hasModelRuntime = existsSync(new URL("../../node_modules/@huggingface/transformers", import.meta.url));

function skip(missing: string, tests: string) {
  if (process.env.REQUIRE_ALL_TESTS) throw new Error(`${missing}, and the ${tests} must run`);
  console.warn(`${missing}, so the ${tests} are skipped.`);
}

/** Vitest's global set-up. CI sets `REQUIRE_ALL_TESTS`, so that nothing is skipped there. */
export function setup() {
  for (const program of ["Redis", "Chromium"] as const) {
    if (!findProgram(program)) skip(`${PROGRAMS[program][0]} is not on the PATH`, `${program} tests`);
  }
  if (!hasModelRuntime) skip("@huggingface/transformers is not installed", "tests with a real model");
}
