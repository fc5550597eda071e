// A real Redis on loopback, for tests and the benchmark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The caller kills `child`. */
export function spawnRedis(port: number, args: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), "tiro-graph-redis-"));
  const child = spawn("redis-server", [
    "--bind",
    "127.0.0.1",
    "--port",
    `${port}`,
    "--save",
    "",
    "--dir",
    folder,
    ...args,
  ]);
  let output = "";
  const ready = new Promise<void>((resolve, reject) => {
    child.stdout.on("data", (text) => {
      output += text;
      if (output.includes("Ready to accept connections")) resolve();
    });
    child.on("close", () => {
      rmSync(folder, { recursive: true, force: true });
      reject(new Error(`Redis did not start: ${output}`));
    });
  });
  return { child, ready };
}
