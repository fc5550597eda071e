import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { isLoopback } from "../primitives/loopback.ts";
import type { Proxies } from "./options.ts";

/** Connections to `target`, through the proxy for its scheme where there is one. Loopback is never proxied. */
export function agentFor(target: URL, proxies: Proxies, maxResponseSize: number): Dispatcher {
  const proxy = target.protocol === "https:" ? proxies.https : proxies.http;
  if (!proxy || isLoopback(target.hostname)) return new Agent({ maxResponseSize });
  // With all three given, it reads nothing from the environment. Many proxies refuse to tunnel plain HTTP.
  const routes = { httpProxy: proxy, httpsProxy: proxy, noProxy: proxies.except ?? "" };
  return new EnvHttpProxyAgent({ ...routes, proxyTunnel: false, maxResponseSize });
}
