/** Off a terminal, progress is a new line this often. */
const LINE_MS = 10_000;

/** Progress on standard error. On a terminal it is one line, rewritten in place. */
export class ProgressLine {
  #shownAt = -Infinity;

  show(text: string): void {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
    else if (performance.now() - this.#shownAt > LINE_MS) {
      this.#shownAt = performance.now();
      process.stderr.write(`${text}\n`);
    }
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}
