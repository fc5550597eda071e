import type { Gateway, GatewayOptions } from "./config/options.ts";
import { readSettings } from "./config/settings.ts";
import { forFetch, forNode } from "./server/adapters.ts";
import { openGateway } from "./server/gateway.ts";

export type { Access, Caller, Gateway, GatewayOptions, Identify, Oidc, Proxies } from "./config/options.ts";
export * from "./errors.ts";
export type { Log } from "./primitives/log.ts";

/** The whole gateway, to mount in any server. Rejects with a `StartError` that names a bad option. */
export async function createGateway(options: GatewayOptions): Promise<Gateway> {
  const settings = readSettings(options);
  const { fetch, close } = await openGateway(settings);
  return { fetch: forFetch(fetch), handleNode: forNode(fetch, settings.log), close };
}
