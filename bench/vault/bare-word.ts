// Prints how many milliseconds mammoth alone takes to turn a folder's Word files into HTML, once they are in memory.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import mammoth from "mammoth";

const dir = process.argv[2] ?? ".";
const files = readdirSync(dir).map((name) => readFileSync(join(dir, name)));
const start = performance.now();
for (const buffer of files) await mammoth.convertToHtml({ buffer });
process.stdout.write(String(performance.now() - start));
