import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

/** The package's folder. A package may refer to itself by name, which works from `src/` and from `dist/` alike. */
export const PACKAGE_ROOT: URL = new URL(
  "./",
  pathToFileURL(createRequire(import.meta.url).resolve("tiro-graph/package.json")),
);
