// The command from source, inside the test's own process, which saves a start of about a second. It shows all but
// how the process itself behaves: its stdin, its signals and whether it ends. For those, use `cli.ts`.
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import pino from "pino";
import { vi } from "vitest";
import { CLI, cleanEnv } from "./cli.ts";

const MAIN = fileURLToPath(new URL("../../src/cli/main.ts", import.meta.url));
/** The cache folder's place may have been read before the environment is replaced, so these must not use it. */
const WITH_CACHE = ["query", "sync", "export", "mcp"];
let runs = 0;

/** Gives what `runCli` gives. Only one may run at a time. */
export async function runCommand([name, ...args]: string[], env?: Record<string, string>) {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const printed = Promise.all([text(stdout), text(stderr)]);
  const own = { argv: process.argv, env: process.env, exitCode: process.exitCode };
  const spies = [
    vi.spyOn(process, "stdout", "get").mockReturnValue(stdout),
    vi.spyOn(process, "stderr", "get").mockReturnValue(stderr),
    vi.spyOn(pino, "destination").mockReturnValue(stderr),
    vi.spyOn(console, "log").mockImplementation((line) => stdout.write(`${line}\n`)),
  ];
  // The command's flags for V8 would slow every later test.
  vi.doMock("node:v8", async (original) => ({ ...(await original()), setFlagsFromString() {} }));
  const argv = [process.execPath, CLI, name, ...(WITH_CACHE.includes(name) ? ["--no-data"] : []), ...args];
  Object.assign(process, { argv, env: cleanEnv(env), exitCode: 0 });
  try {
    // Under a new address, a module runs again.
    await import(`${MAIN}?run=${runs++}`);
    for (const stream of [stdout, stderr]) stream.end();
    const [out, err] = await printed;
    return { code: process.exitCode, stdout: out, stderr: err };
  } finally {
    Object.assign(process, own);
    vi.doUnmock("node:v8");
    for (const spy of spies) spy.mockRestore();
  }
}
