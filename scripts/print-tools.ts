// Writes the built-in tools' listings, so that `tiro-graph mcp` can list them without building the schema.
import { writeFileSync } from "node:fs";
import { buildToolbox } from "../src/mcp/toolbox.ts";
import { Registry } from "../src/operations/registry.ts";
import { schema } from "../src/schema/schema.ts";

const listings = buildToolbox(new Registry([], schema)).map(({ isOpen, listing }) =>
  JSON.stringify({ isOpen, listing }),
);
writeFileSync(new URL("../src/operations/generated/tools.json", import.meta.url), `[\n${listings.join(",\n")}\n]\n`);
