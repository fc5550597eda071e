import { createMcpHandler } from "@modelcontextprotocol/server";
import type { RequestContext } from "../execution/context.ts";
import type { Engine } from "../execution/engine.ts";
import { MAX_BODY_BYTES } from "../execution/use-body-limit.ts";
import type { Log } from "../primitives/log.ts";
import type { Catalog } from "./catalog.ts";
import { createMcpServer } from "./server.ts";

export interface McpEndpoint {
  handle(request: Request, context: RequestContext): Promise<Response>;
  close(): Promise<void>;
}

/** Streamable HTTP, for both generations of the protocol. */
export function createMcpEndpoint(catalog: Catalog, engine: Engine, log: Log): McpEndpoint {
  // The SDK's messages may quote a request, and so wiki text.
  const note = (): void => log.debug({}, "The MCP transport refused or dropped a request");
  const handler = createMcpHandler(
    ({ authInfo }) => createMcpServer(catalog.tools, (run) => engine.run({ ...authInfo?.extra, ...run })),
    {
      maxRequestBodySize: MAX_BODY_BYTES,
      logger: { warn: note },
      onerror: note,
    },
  );
  // Clients of 2025 have no stream open here, and find a change when they next list the tools.
  catalog.onToolsChanged(() => handler.notify.toolsChanged());
  return {
    // `authInfo` is the one thing that the SDK hands from a request to its server.
    handle: (request, context) =>
      handler.fetch(request, { authInfo: { token: "", clientId: "", scopes: [], extra: { ...context } } }),
    close: handler.close,
  };
}
