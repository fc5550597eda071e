import type { Access } from "../config/options.ts";
import { StartError } from "../errors.ts";
import { isLoopback } from "../primitives/loopback.ts";
import type { Flags } from "./flags.ts";
import { fromEnvironment } from "./settings.ts";

/** The one access mode that the flags and the environment choose. */
export function accessFrom(flags: Flags, host: string): Access {
  const [token, tokens] = [fromEnvironment("TIRO_GRAPH_TOKEN"), fromEnvironment("TIRO_GRAPH_TOKENS")];
  const choices: [string, Access | false | undefined][] = [
    ["TIRO_GRAPH_TOKEN", token !== undefined && { token }],
    ["TIRO_GRAPH_TOKENS", tokens !== undefined && namedTokens(tokens)],
    ["--oidc-issuer", oidcFrom(flags)],
    ["--passthrough", flags.passthrough && "passthrough"],
    ["--public", flags.public && "public"],
  ];
  const [chosen, other] = choices.filter(([, access]) => access);
  if (other) throw new StartError(`${chosen?.[0]} cannot be combined with ${other[0]}`);
  if (!chosen && !isLoopback(host)) {
    const name = flags.host === undefined ? "HOST" : "--host";
    throw new StartError(
      `${name} ${host} is beyond loopback: set TIRO_GRAPH_TOKEN or TIRO_GRAPH_TOKENS, or pass --oidc-issuer, --passthrough or --public`,
    );
  }
  return chosen?.[1] || "local";
}

function namedTokens(list: string): Access {
  const entries = list.split(/\s*,\s*/).filter(Boolean);
  const tokens = entries.map((entry, index) => {
    const [name, token] = pairOf(entry, ":", `entry ${index + 1} of TIRO_GRAPH_TOKENS must have the form name:token`);
    return { name, token };
  });
  return { tokens };
}

function oidcFrom({ oidcIssuer, oidcAudience, oidcRequire, oidcScope, oidcClientId }: Flags): Access | undefined {
  if ((oidcIssuer ?? oidcAudience ?? oidcRequire ?? oidcScope ?? oidcClientId) === undefined) return undefined;
  if (oidcIssuer === undefined || oidcAudience === undefined) {
    throw new StartError("signing in with OIDC needs both --oidc-issuer and --oidc-audience");
  }
  const required = oidcRequire?.map((rule) => {
    const [claim, value] = pairOf(rule, "=", "--oidc-require must have the form CLAIM=VALUE");
    return { claim, value };
  });
  return {
    oidc: { issuer: oidcIssuer, audience: oidcAudience, require: required, scopes: oidcScope, clientId: oidcClientId },
  };
}

/** Splits at the first `separator`, so the second half may hold more of them. */
function pairOf(text: string, separator: string, problem: string): [string, string] {
  const at = text.indexOf(separator);
  const pair: [string, string] = [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  if (at < 0 || pair.includes("")) throw new StartError(problem);
  return pair;
}
