import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig } from "vitest/config";

const files = readdirSync(new URL("test", import.meta.url), { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.ts"))
  .map((path) => `test/${path.replaceAll("\\", "/")}`);
/** A mocked module or a registered tracer would stay for the files that follow, so these get a process each. */
const alone = files.filter((path) =>
  /\bvi\.mock\(|\.register\(/.test(readFileSync(new URL(path, import.meta.url), "utf8")),
);

// Vite would take graphql's ES module build while its dependents load the CommonJS one, and two copies reject
// each other's schemas and errors.
const resolve = { alias: [{ find: /^graphql$/, replacement: createRequire(import.meta.url).resolve("graphql") }] };
const timeouts = { testTimeout: 30_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    globalSetup: "test/support/programs.ts",
    maxWorkers: "100%",
    // The test issuer says at each start that it is not fit for production.
    onConsoleLog: (log) => !log.startsWith("oidc-provider "),
    // A project that extended this configuration would have its own `maxWorkers`, and ignore the command line's.
    projects: [
      {
        resolve,
        test: {
          ...timeouts,
          name: "shared",
          include: ["test/**/*.test.ts"],
          exclude: alone,
          isolate: false,
          setupFiles: "test/support/each-file.ts",
        },
      },
      { resolve, test: { ...timeouts, name: "alone", include: alone } },
    ],
  },
});
