import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const pending: (() => unknown)[] = [];

/** Runs `undo` when the current scenario ends, however it ends. */
export function onCleanUp(undo: () => unknown): void {
  pending.push(undo);
}

/** Starts every undoing at once, so that it also works while the process exits. */
export async function cleanUp(): Promise<void> {
  const undoings = pending.splice(0).reverse();
  await Promise.all(undoings.map((undo) => undo()));
}

export function temporaryFolder(): string {
  const dir = mkdtempSync(join(tmpdir(), "tiro-bench-"));
  onCleanUp(() => rmSync(dir, { recursive: true }));
  return dir;
}
