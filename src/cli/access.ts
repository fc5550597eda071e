import type { Access } from "../config/options.ts";
import { StartError } from "../errors.ts";
import { isLoopback } from "../server/access.ts";
import type { Flags } from "./flags.ts";
import { fromEnvironment } from "./settings.ts";

export function accessFrom(flags: Flags, host: string): Access {
  const token = fromEnvironment("TIRO_GRAPH_TOKEN");
  const choices: [string, Access | false | undefined][] = [
    ["TIRO_GRAPH_TOKEN", token !== undefined && { token }],
    ["--passthrough", flags.passthrough && "passthrough"],
    ["--public", flags.public && "public"],
  ];
  const [chosen, other] = choices.filter(([, access]) => access);
  if (other) throw new StartError(`${chosen?.[0]} cannot be combined with ${other[0]}`);
  if (!chosen && !isLoopback(host)) {
    const name = flags.host === undefined ? "HOST" : "--host";
    throw new StartError(`${name} ${host} is beyond loopback: set TIRO_GRAPH_TOKEN, or pass --passthrough or --public`);
  }
  return chosen?.[1] || "local";
}
