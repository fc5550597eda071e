// Test files share a process, so that the libraries are loaded and warmed once. This keeps them apart.
import { afterAll, vi } from "vitest";

afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  // The next file gets the project's own modules afresh, and with them a clock that nothing has moved.
  vi.resetModules();
});
