import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { defineConfig } from "tsdown";

const PRINTED_SDL = fileURLToPath(new URL("src/schema/printed-sdl.ts", import.meta.url));

// Everything is bundled, since no lockfile reaches whoever installs the package, and one file starts faster than many.
export default defineConfig([
  {
    entry: { cli: "src/cli/main.ts", index: "src/index.ts", errors: "src/errors.ts" },
    platform: "node",
    target: "node20.19",
    fixedExtension: false,
    dts: false,
    deps: { onlyBundle: false },
    // Outside production, graphql checks at every field whether a type comes from another copy of itself.
    define: { "process.env.NODE_ENV": '"production"', "globalThis.process.env.NODE_ENV": '"production"' },
    // Apollo's packages load graphql's CommonJS build, and two copies would reject each other's schemas and errors.
    alias: {
      graphql: createRequire(import.meta.url)
        .resolve("graphql")
        .replace(/index\.js$/, ""),
    },
    plugins: [
      { name: "printed-sdl", resolveId: (id) => (id === "@apollo/subgraph" ? PRINTED_SDL : null) },
      {
        // This package's CommonJS build has variables named like the bundler's own, and throws once it is bundled.
        name: "semantic-conventions-as-esm",
        resolveId(id, importer) {
          if (id !== "@opentelemetry/semantic-conventions") return null;
          return this.resolve(id, importer, { kind: "import-statement" });
        },
      },
    ],
    logLevel: "warn",
  },
  {
    entry: ["src/index.ts", "src/errors.ts"],
    platform: "node",
    fixedExtension: false,
    dts: { oxc: true, emitDtsOnly: true },
    logLevel: "warn",
  },
  {
    entry: { explorer: "src/explorer/main.ts" },
    outDir: "dist/explorer",
    platform: "browser",
    target: "es2022",
    minify: true,
    dts: false,
    deps: { onlyBundle: false },
    copy: "src/explorer/public/*",
    logLevel: "warn",
  },
]);
