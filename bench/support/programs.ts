// Starts what the scenarios measure: the built product, its upstream, and the programs that it is compared with.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "tsdown";
import { KEY, startUpstream, type Upstream, type UpstreamOptions } from "../../test/support/upstream.ts";
import configs from "../../tsdown.config.ts";
import { onCleanUp, temporaryFolder } from "./cleanup.ts";
import { type Env, Server } from "./server.ts";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
export const PAGES = 2000;
export const LATENCY_MS = 50;

/** It keeps Tiro's limit unless `options` lifts it. */
export async function startTiro(options: UpstreamOptions = {}): Promise<Upstream> {
  const upstream = await startUpstream({ wiki: PAGES, latencyMs: LATENCY_MS, ...options });
  onCleanUp(upstream.close);
  return upstream;
}

export function keyFor(upstream: Upstream): Env {
  return { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url };
}

export function startGateway(env: Env = {}, flags: string[] = []): Server {
  return new Server([CLI, "serve", "--port", "0", ...flags], env);
}

/** Gives a function that starts Apollo Server afresh. */
export async function preparePeer(): Promise<(upstream: Upstream) => Server> {
  const program = await bundle("apollo");
  return (upstream) => new Server([program], { ...keyFor(upstream), NODE_ENV: "production" });
}

/** Builds a program of `peers/` with the product's own settings, so that neither pays for a loader. */
export async function bundle(name: string): Promise<string> {
  const outDir = temporaryFolder();
  const entry = fileURLToPath(new URL(`../peers/${name}.ts`, import.meta.url));
  await build({ ...configs[0], config: false, entry, outDir, clean: false, fixedExtension: true, logLevel: "error" });
  return join(outDir, `${name}.mjs`);
}
