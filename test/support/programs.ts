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

/** Vitest's global set-up. CI sets `REQUIRE_ALL_TESTS`, so that nothing is skipped there. */
export function setup() {
  for (const program of ["Redis", "Chromium"] as const) {
    if (findProgram(program)) continue;
    const missing = `${PROGRAMS[program][0]} is not on the PATH`;
    if (process.env.REQUIRE_ALL_TESTS) throw new Error(`${missing}, and the ${program} tests must run`);
    console.warn(`${missing}, so the ${program} tests are skipped.`);
  }
}
