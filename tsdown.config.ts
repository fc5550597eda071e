import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { defineConfig, type UserConfig } from "tsdown";
import manifest from "./package.json" with { type: "json" };
import { thirdPartyNotices } from "./scripts/notices.ts";

const PRINTED_SDL = fileURLToPath(new URL("src/schema/printed-sdl.ts", import.meta.url));
const STYLES = new URL("src/explorer/styles/", import.meta.url);
/** The libraries that read files. Each is loaded when the first such file is met, and `npm audit` should see them. */
const READERS = ["fflate", "htmlparser2", "mammoth", "unpdf"] as const;
/** SQLite is native, and no start waits for GraphiQL's 9 MB. */
const NEVER_BUNDLED = ["@photostructure/sqlite", "@graphql-yoga/render-graphiql", ...READERS];

const notices = thirdPartyNotices(fileURLToPath(new URL("THIRD-PARTY-NOTICES", import.meta.url)));
const forNode: UserConfig = {
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  dts: false,
  logLevel: "warn",
};

/** How a program is bundled for a quick start: a few files load much faster than thousands. */
export const bundled: UserConfig = {
  ...forNode,
  deps: { onlyBundle: false, neverBundle: NEVER_BUNDLED, alwaysBundle: (id) => !NEVER_BUNDLED.includes(id) },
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
};

export default defineConfig([
  // The command.
  {
    ...bundled,
    entry: { cli: "src/cli/main.ts" },
    // Without documentation comments, there is less to read at each start.
    outputOptions: { chunkFileNames: "command/[name]-[hash].js", comments: { jsdoc: false } },
    plugins: [bundled.plugins, notices],
  },
  // Reading notes takes many small modules, and the first query waits for them. The library starts this worker too.
  {
    ...bundled,
    entry: {
      "folder-worker": "src/sources/folder/load/worker.ts",
      "packed-worker": "src/notes/formats/packed/worker.ts",
    },
    outputOptions: { chunkFileNames: "folder-worker/[name]-[hash].js", comments: false },
    plugins: [
      bundled.plugins,
      notices,
      {
        // A folder's mirror is written anew when this differs from what wrote it.
        name: "code-hash",
        generateBundle(_, bundle) {
          const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
          const parts = [...chunks.map(({ code }) => code), ...READERS.map((name) => manifest.dependencies[name])];
          for (const chunk of chunks) chunk.code = chunk.code.replace("__CODE_HASH__", hash("sha256", parts.join()));
        },
      },
    ],
  },
  // The library imports its dependencies, so that `npm audit` sees them and a user's plugin shares its `graphql`.
  {
    ...forNode,
    entry: {
      index: "src/index.ts",
      errors: "src/errors.ts",
      // The command starts these workers too.
      "cluster-worker": "src/wiki/clusters/worker.ts",
      "embedding-worker": "src/sources/embeddings/worker.ts",
    },
    outputOptions: { chunkFileNames: "library/[name]-[hash].js" },
    deps: { onlyBundle: false },
  },
  { ...forNode, entry: ["src/index.ts", "src/errors.ts"], dts: { oxc: true, emitDtsOnly: true } },
  // The explorer.
  {
    entry: { explorer: "src/explorer/main.tsx", graphiql: "src/explorer/graphiql.ts" },
    outDir: "dist/explorer",
    platform: "browser",
    target: "es2022",
    minify: true,
    dts: false,
    deps: { onlyBundle: false, alwaysBundle: () => true },
    copy: "src/explorer/public/*",
    plugins: [
      notices,
      {
        name: "styles-in-order",
        generateBundle() {
          const files = readdirSync(STYLES).sort();
          const source = files.map((file) => readFileSync(new URL(file, STYLES), "utf8")).join("\n");
          this.emitFile({ type: "asset", fileName: "explorer.css", source });
        },
      },
    ],
    logLevel: "warn",
  },
]);
