// Lets days pass between two launches.
import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { skipSeconds } from "../support/clock.ts";
import { KEY, type Upstream } from "../support/upstream.ts";

export const DAY = 86_400;

/**
 * Files are dated by the real clock, and one that seems 30 days old is deleted at the next launch. So this first dates
 * them by the moved clock.
 */
export function skipWithFiles(dataDir: string, seconds: number) {
  const now = new Date(Date.now());
  for (const name of readdirSync(dataDir)) utimesSync(join(dataDir, name), now, now);
  skipSeconds(seconds);
}

/** The environment of a command that reads `upstream`, and whose clock has moved as far as the test's. */
export function envFor(upstream: Upstream) {
  const skipped = Math.round(Date.now() - performance.timeOrigin - performance.now());
  const script = `const real = Date.now; Date.now = () => real() + ${skipped};`;
  return {
    TIRO_API_KEY: KEY,
    TIRO_API_URL: upstream.url,
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(script)}`,
  };
}
