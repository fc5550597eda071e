// The examples in docs/, run as a user would: in a project of their own that has installed the package.
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { cleanEnv } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const readPage = (page: string) => readFileSync(join(ROOT, "docs", page), "utf8");

/** The fenced block that holds `text`, with the gateway's address in it changed to `url`. */
export function blockOf(page: string, text: string, url = "") {
  const blocks = Array.from(readPage(page).matchAll(/^```\w*\n(.*?)^```$/gms), ([, block]) => block);
  const found = blocks.filter((block) => block.includes(text));
  if (found.length !== 1) throw new Error(`${found.length} blocks of ${page} hold ${text}`);
  return found[0].replaceAll("http://127.0.0.1:4000", url);
}

export function tempProject(files: Record<string, string>, packages: string[]) {
  const folder = tempFolder({ "package.json": '{"type":"module"}', "node_modules/.keep": "", ...files });
  symlinkSync(ROOT, join(folder, "node_modules/tiro-graph"));
  for (const name of packages) symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
  return folder;
}

/** What a program of this repository's dependencies prints. Rejects, with its output, if it fails. */
export async function runProgram(name: string, args: string[], cwd = ROOT) {
  const running = promisify(execFile)(join(ROOT, "node_modules/.bin", name), args, { cwd, env: cleanEnv() });
  const { stdout } = await running.catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}
