import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { openEngine } from "../execution/engine.ts";
import { createMcpServer } from "../mcp/server.ts";
import { buildToolbox } from "../mcp/toolbox.ts";
import { PersistedStore } from "../operations/store.ts";
import { schema } from "../schema/schema.ts";
import type { Flags } from "./flags.ts";
import { createLog, showProgress } from "./log.ts";
import { settingsFrom } from "./settings.ts";

/** Serves until the client closes stdin, or the connection breaks. */
export async function mcp(flags: Flags): Promise<void> {
  const log = await createLog(flags);
  const settings = settingsFrom(flags, { log });
  const persisted = new PersistedStore(settings.operations, schema);
  const tools = buildToolbox(persisted, settings.persistedOnly);
  const engine = await openEngine(settings, persisted, { onProgress: showProgress });

  serveStdio(() => createMcpServer(tools, engine), {
    onerror: (error) => log.warn({ error: error.name }, "An MCP message could not be read or sent"),
  });
  // The SDK gives up on a closed stdout or an endless message by pausing stdin, whose end would then never be read.
  await new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve).once("pause", resolve));
  process.stdin.destroy();
  await engine.sources.close();
}
