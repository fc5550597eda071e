// Prints how many milliseconds markdown-it alone takes to parse a folder's notes, once they are in memory.
// It runs in a process of its own, so that it starts as cold as the server does.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";

const dir = process.argv[2] ?? ".";
const texts = readdirSync(dir, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".md"))
  .map((path) => readFileSync(join(dir, path), "utf8"));
const markdown = new MarkdownIt();
const start = performance.now();
for (const text of texts) markdown.parse(text, {});
process.stdout.write(String(performance.now() - start));
