import SchemaBuilder from "@pothos/core";
import DirectivesPlugin from "@pothos/plugin-directives";
import FederationPlugin from "@pothos/plugin-federation";
import type { When } from "../primitives/time-zone.ts";
import type { Run } from "../sources/run.ts";
import type { Directory } from "../wiki/directory.ts";

export interface Context {
  run: Run;
  directory: Directory;
}

interface Types {
  Context: Context;
  DefaultFieldNullability: false;
  Scalars: {
    ID: { Input: string; Output: string | number };
    /** Goes out as the source wrote it. */
    DateTime: { Input: When; Output: string };
    SafeInt: { Input: number; Output: number };
  };
}

export const builder = new SchemaBuilder<Types>({
  plugins: [DirectivesPlugin, FederationPlugin],
  defaultFieldNullability: false,
});

builder.queryType({ description: "Wikis are read-only, and every one is reached through its workspace." });
