import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "./support/cli.ts";

const DOCS = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []));
const proseOf = (path: string) => readFileSync(path, "utf8").replace(/^```.*?^```$/gms, "");
const linksIn = (path: string) =>
  Array.from(
    proseOf(path)
      .replace(/`[^`\n]*`/g, "")
      .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ([, to, anchor]) => ({
      file: to ? join(dirname(path), to) : path,
      anchor,
    }),
  );
const anchorsIn = (path: string) =>
  Array.from(proseOf(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(["README.md", "CHANGELOG.md", ...DOCS])("every link in %s leads somewhere", (path) => {
  const broken = linksIn(path).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page of the manual", () => {
  expect(linksIn("README.md").map(({ file }) => file)).toEqual(expect.arrayContaining(DOCS));
});

test("the README's question gives the README's output on the sample", async () => {
  const [, question, maxChars, output] =
    /\$ npx tiro-graph ask "(.*?)" --max-chars (\d+)\n(.*?)```/s.exec(readFileSync("README.md", "utf8")) ?? [];
  expect(await runCli(["ask", question, "--max-chars", maxChars])).toMatchObject({ code: 0, stdout: output });
});
