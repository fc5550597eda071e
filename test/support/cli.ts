// The built command, as a user runs it. `npm test` builds first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { tempFolder } from "./files.ts";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

type Env = Record<string, string>;

/** None of the developer's own settings, so that no test can reach Tiro with their key. */
export const cleanEnv = (env: Env = {}): Env => ({
  PATH: process.env.PATH ?? "",
  // The user's cache folder lies under one of these, by system. Each launch gets an empty one.
  ...Object.fromEntries(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"].map((name) => [name, tempFolder({})])),
  ...env,
});

export function spawnCli(args: string[], env?: Env) {
  const child = spawn(process.execPath, [CLI, ...args], { env: cleanEnv(env) });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  onTestFinished(() => void child.kill("SIGKILL"));
  const exited = once(child, "close").then(([code]) => ({ code, ...output }));
  return { child, output, exited };
}

export function runCli(args: string[], env?: Env, stdin = "") {
  const { child, exited } = spawnCli(args, env);
  child.stdin.end(stdin);
  return exited;
}

/** `serve` on a free port, once it has printed its URL. */
export async function serveCli(args: string[] = [], env?: Env) {
  const running = spawnCli(["serve", "--port", "0", ...args], env);
  const printed = once(running.child.stdout, "data").then(() => /http:\/\/[^/]+/.exec(running.output.stdout)?.[0]);
  const url = await Promise.race([printed, running.exited.then(() => undefined)]);
  if (!url) throw new Error(`serve did not start: ${running.output.stderr}`);
  return { ...running, url };
}
