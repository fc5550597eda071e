import { writeFileSync } from "node:fs";
import { printSdl } from "../src/schema/schema.ts";

writeFileSync(new URL("../schema.graphql", import.meta.url), printSdl());
