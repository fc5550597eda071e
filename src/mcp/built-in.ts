import type { Settings } from "../config/settings.ts";
import listings from "../operations/generated/tools.json" with { type: "json" };
import type { Catalog } from "./catalog.ts";
import { listed } from "./listing.ts";
import type { Tool } from "./tool.ts";

/** The built-in tools as `npm run generate` listed them. The schema, which is slow to build, waits for the first call. */
export function builtInTools(settings: Settings, catalog: () => Promise<Catalog>): Map<string, Tool> {
  const tools = (listings as unknown as Omit<Tool, "call">[]).map(
    ({ isOpen, listing }): Tool => ({
      isOpen,
      listing,
      call: async (given, run) => ((await catalog()).tools.get(listing.name) as Tool).call(given, run),
    }),
  );
  return listed(tools, settings);
}
