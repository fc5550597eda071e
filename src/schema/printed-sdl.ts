import { readFileSync } from "node:fs";
import { PACKAGE_ROOT } from "../primitives/package-root.ts";

/**
 * The build puts this in the place of `@apollo/subgraph`. Loading that package and printing with it took a quarter of
 * every start, for a text that `npm run generate` has already printed and CI has checked.
 */
export function printSubgraphSchema(): string {
  return readFileSync(new URL("schema.graphql", PACKAGE_ROOT), "utf8").trimEnd();
}
