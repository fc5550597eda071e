import { createRequire } from "node:module";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Vite would take graphql's ES module build while its dependents load the CommonJS one, and two copies reject
  // each other's schemas and errors.
  resolve: { alias: [{ find: /^graphql$/, replacement: createRequire(import.meta.url).resolve("graphql") }] },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/programs.ts",
    maxWorkers: "100%",
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
