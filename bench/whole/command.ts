import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { onCleanUp } from "../support/cleanup.ts";
import { CLI } from "../support/programs.ts";

export interface Finished {
  ms: number;
  /** As of its last output. */
  peakMegabytes: number;
  bytes: number;
}

/** Runs the command to its end, and throws away what it prints. */
export async function runCommand(args: string[]): Promise<Finished> {
  const start = performance.now();
  const child = spawn(process.execPath, [CLI, ...args], { env: {} });
  onCleanUp(() => child.kill());
  let [bytes, peakMegabytes] = [0, 0];
  child.stdout.on("data", (chunk) => {
    bytes += chunk.length;
    if (child.exitCode !== null) return;
    const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
    if (kilobytes) peakMegabytes = Number(kilobytes) / 1024;
  });
  const [log, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  if (code !== 0) throw new Error(`${args[0]} exited with ${code}: ${log}`);
  return { ms: performance.now() - start, peakMegabytes, bytes };
}
