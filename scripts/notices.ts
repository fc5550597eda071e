import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Rolldown } from "tsdown";
import * as z from "zod";

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
/** How a package that is itself a bundle, such as the MCP SDK, marks the code of others in it. */
const INNER_PACKAGE = /^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;
const RULE = "=".repeat(80);
const HEADING = `The tiro-graph command and its browser pages hold code from the packages below, each under its own licence.
The build writes this file.`;
const MIT_TERMS = `Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.`;

const manifest = z.object({
  name: z.string(),
  version: z.string(),
  license: z.string().optional(),
  author: z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]).optional(),
  repository: z.union([z.string(), z.object({ url: z.string() }).transform(({ url }) => url)]).optional(),
});

/** Gathers the licence of every package that has code in a bundle. Several bundles may share one such plugin. */
export function thirdPartyNotices(file: string): Rolldown.Plugin {
  const notices = new Set<string>();
  return {
    name: "third-party-notices",
    writeBundle(_, bundle): void {
      const modules = Object.values(bundle).flatMap((output) => (output.type === "chunk" ? output.moduleIds : []));
      const folders = new Set(modules.filter((id) => existsSync(id)).flatMap(foldersOf));
      for (const folder of folders) notices.add(noticeOf(folder));
      writeFileSync(file, `${[HEADING, ...[...notices].sort()].join(`\n\n${RULE}\n`)}\n`);
    },
  };
}

/** The packages whose code is in a module. For one inside another, the copy that is installed here gives the licence. */
function foldersOf(module: string): string[] {
  const own = PACKAGE_FOLDER.exec(module)?.[0];
  if (!own) return [];
  const inner = [...readFileSync(module, "utf8").matchAll(INNER_PACKAGE)];
  return [own, ...inner.map(([, name]) => resolve(`node_modules/${name}`))];
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, author, repository } = manifest.parse(JSON.parse(read("package.json")));
  const texts = readdirSync(folder)
    .filter((file) => LEGAL_FILE.test(file))
    .map(read);
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it may not be bundled`);
  const instead = [
    "The package ships no text of its own, so the standard text of that licence applies.",
    repository && `Source: ${repository}`,
    `\nCopyright (c) ${author ?? `the authors of ${name}`}`,
    license === "MIT" && `\n${MIT_TERMS}`,
  ];
  return `${name} ${version}${license ? ` (${license})` : ""}\n\n${texts.join("\n\n") || instead.filter(Boolean).join("\n")}`;
}
