import { oidcOf } from "../config/access.ts";
import type { Proxies } from "../config/options.ts";
import { mayCallTiro, type Settings } from "../config/settings.ts";
import { proxyUrl } from "../config/values.ts";
import { isLoopback } from "../primitives/loopback.ts";

/**
 * Reads the proxy variables as curl does: the lower-case name wins, and a proxy with no scheme speaks http. They are
 * often set for other programs, so one that the gateway cannot use is ignored, with a warning if it would have applied.
 */
export function proxiesFrom(variable: (name: string) => string | undefined, settings: Settings): Proxies {
  const read = (name: string): string | undefined => variable(name.toLowerCase()) ?? variable(name);
  const except = read("NO_PROXY");
  const called = [
    mayCallTiro(settings) ? settings.apiUrl : [],
    oidcOf(settings.access)?.issuer ?? [],
    settings.embeddingsUrl ?? [],
  ].flat();
  const proxied = called.map((address) => new URL(address)).filter((url) => !goesDirect(url, except));

  function proxyFor(scheme: "http" | "https"): string | undefined {
    const name = `${scheme.toUpperCase()}_PROXY`;
    const { data, error } = proxyUrl.optional().safeParse(read(name)?.replace(/^(?!\w+:\/\/)/, "http://"));
    const target = proxied.find(({ protocol }) => protocol === `${scheme}:`);
    if (error && target)
      settings.log.warn({}, `${name} ${error.issues[0]?.message}; ${target.host} is called directly`);
    return data;
  }
  return { https: proxyFor("https"), http: proxyFor("http"), except };
}

/**
 * Decides only whether to warn: undici does the routing, and does not export its rule. An entry of `NO_PROXY` covers its
 * subdomains, and may name a port.
 */
function goesDirect({ protocol, hostname, port }: URL, except = ""): boolean {
  if (isLoopback(hostname) || except === "*") return true;
  const names = [`.${hostname}`, `.${hostname}:${port || (protocol === "https:" ? 443 : 80)}`];
  const entries = except.toLowerCase().match(/[^,\s]+/g) ?? [];
  return entries.some((entry) => names.some((name) => name.endsWith(entry.replace(/^(\*?\.)?/, "."))));
}
