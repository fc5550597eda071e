// Starts what the scenarios measure: the built product and the programs that it is compared with.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "tsdown";
import { KEY, type Upstream } from "../../test/support/upstream.ts";
import { bundled } from "../../tsdown.config.ts";
import { temporaryFolder } from "./cleanup.ts";
import { type Env, Server } from "./server.ts";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
/** For a gateway whose upstream has its limit lifted. */
export const NO_BUDGET: string[] = ["--rate-limit", "1000000"];

export function keyFor(upstream: Upstream): Env {
  return { TIRO_API_KEY: KEY, TIRO_API_URL: upstream.url };
}

/** Sets a Node program's clock back, so that what it stores is old when the next one starts. */
export function clockSetBack(ms: number): Env {
  const code = `const real = Date.now; Date.now = () => real() - ${ms};`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` };
}

/** Has each SIGUSR2 set a Node program's clock forward. */
export function clockStepping(ms: number): Env {
  const code = `const real = Date.now; let ahead = 0; process.on("SIGUSR2", () => (ahead += ${ms})); Date.now = () => real() + ahead;`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` };
}

export function startGateway(env: Env = {}, flags: string[] = []): Server {
  return new Server([CLI, "serve", "--port", "0", ...flags], env);
}

/** Runs a script of the benchmark in a process of its own, where it starts cold, and gives what it prints. */
export function runScript(path: string, argument: string): string {
  const script = fileURLToPath(new URL(`../${path}`, import.meta.url));
  return execFileSync(process.execPath, [...process.execArgv, script, argument], { encoding: "utf8" });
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
  await build({ ...bundled, config: false, entry, outDir, clean: false, fixedExtension: true, logLevel: "error" });
  return join(outDir, `${name}.mjs`);
}
