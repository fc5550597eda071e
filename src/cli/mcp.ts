import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { announceSample } from "../config/settings.ts";
import type { Engine } from "../execution/engine.ts";
import { builtInTools } from "../mcp/built-in.ts";
import type { Catalog } from "../mcp/catalog.ts";
import { createMcpServer } from "../mcp/server.ts";
import { withCacheFolder } from "./data-folder.ts";
import type { Flags } from "./flags.ts";
import { createLog, showProgress } from "./log.ts";
import { settingsFrom } from "./settings.ts";
import { startTracing } from "./tracing.ts";

/** Serves until the client closes stdin, or the connection breaks. */
export async function mcp(flags: Flags): Promise<void> {
  const log = await createLog(flags);
  await startTracing(log);
  const settings = withCacheFolder(settingsFrom(flags, { log }), flags);
  let loadingCatalog: Promise<Catalog> | undefined;
  const catalog = (): Promise<Catalog> =>
    (loadingCatalog ??= import("../mcp/catalog.ts").then(({ Catalog }) => new Catalog(settings)));
  let opening: Promise<Engine> | undefined;
  const engine = (): Promise<Engine> => {
    opening ??= Promise.all([catalog(), import("../execution/engine.ts"), import("../server/observer.ts")]).then(
      ([{ persisted }, { openEngine }, { createObserver }]) =>
        openEngine(settings, persisted, { observer: createObserver(settings), onProgress: showProgress }),
    );
    return opening;
  };

  // An agent waits for the list of tools at every launch, so all that cannot stop the start waits for the first call.
  const own = settings.operations.length > 0 ? await catalog() : undefined;
  const tools = own?.tools ?? builtInTools(settings, catalog);
  announceSample(settings);
  if (settings.notes.length > 0 || flags.data || settings.sync === "start") await engine();

  const connect = (): Server => {
    const server = createMcpServer(tools, async (run) => (await engine()).run(run));
    // The SDK may make a server to probe the client with, and discard it. Sending through that one fails.
    own?.onToolsChanged(() => server.sendToolListChanged().catch(() => {}));
    return server;
  };
  own?.follow();
  serveStdio(connect, {
    onerror: (error) => log.warn({ error: error.name }, "An MCP message could not be read or sent"),
  });
  // The SDK gives up on a closed stdout or an endless message by pausing stdin, whose end would then never be read.
  await new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve).once("pause", resolve));
  process.stdin.destroy();
  own?.close();
  await (await opening)?.sources.close();
}
