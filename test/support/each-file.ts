// Test files share a process, so that the code is loaded and warmed once. This keeps them apart.
import { afterAll, vi } from "vitest";
import { now } from "../../src/primitives/clock.ts";

afterAll(() => {
  const gatewayTime = now();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  // The gateway's clock never runs backwards. After a file that moved it, the next gets the project's modules afresh.
  if (gatewayTime - Date.now() > 10) vi.resetModules();
});
