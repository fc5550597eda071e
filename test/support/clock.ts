import { vi } from "vitest";

const realNow = Date.now;
let skipped = 0;

/**
 * Moves the wall clock forward, for the gateway and the upstream alike. Timers keep to real time. The gateway's clock
 * never runs backwards, so the jump lasts for the rest of the test file.
 */
export function skipSeconds(seconds: number) {
  skipped += seconds * 1000;
  if (!vi.isMockFunction(Date.now)) vi.spyOn(Date, "now").mockImplementation(() => realNow() + skipped);
}
