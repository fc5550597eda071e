// What every command does when its output cannot be written.
import { writeFileSync } from "node:fs";
import { Duplex, type Writable } from "node:stream";

/** Calls `onLoss` once if output is lost, as on a full disk. A reader such as `head` that leaves early is no loss. */
export function guardOutput(onLoss: (code: string | undefined) => void): void {
  const stdout: Writable = process.stdout;
  // Pipes and terminals are duplex. To a file Node writes once, and overlooks a write that took only part of the chunk.
  if (!(stdout instanceof Duplex)) stdout._write = writeWhole;
  // With no listener, each failed write would end the process with a stack trace.
  for (const stream of [stdout, process.stderr]) stream.on("error", () => {});
  stdout.once("error", ({ code, syscall }: NodeJS.ErrnoException) => {
    // `pipeline` emits its source's errors here too, and those are for the command to report.
    if (syscall === "write" && code !== "EPIPE") onLoss(code);
  });
}

function writeWhole(chunk: Buffer, _encoding: string, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}
