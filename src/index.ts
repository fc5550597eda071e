import type { Gateway, GatewayOptions } from "./config/options.ts";
import { readSettings } from "./config/settings.ts";
import { openGateway } from "./server/gateway.ts";

export type { Access, Caller, Gateway, GatewayOptions, Identify, Oidc, Proxies } from "./config/options.ts";
export * from "./errors.ts";
export type { Log } from "./primitives/log.ts";

/** The whole gateway as a fetch handler, to mount in any server. Rejects with a `StartError` that names a bad option. */
export async function createGateway(options: GatewayOptions): Promise<Gateway> {
  const gateway = await openGateway(readSettings(options));
  return { fetch: async (request) => asNative(await gateway.fetch(request)), close: gateway.close };
}

/** Frameworks check for the platform's own class. */
async function asNative(response: Response): Promise<Response> {
  if (response instanceof Response) return response;
  const { status, headers, body } = response as Response;
  return new Response(body && (await (response as Response).arrayBuffer()), { status, headers: [...headers] });
}
