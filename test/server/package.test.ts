// What the built package ships beside its code.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, runProgram, tempProject } from "../operations/pages.ts";

const WITHOUT_NODE = `import { createGateway, isGateError, isWikiError } from "tiro-graph";
  const gateway = await createGateway({ access: "local" });
  const body = await (await gateway.fetch(new Request("http://localhost/graphql"))).json();
  for (const error of body.errors) {
    if (isGateError(error)) error.extensions.requiredPlans?.map((plan) => plan.length);
    if (isWikiError(error, "AMBIGUOUS_NAME")) error.extensions.candidates.map(({ name }) => name);
  }`;
const WITH_NODE = `import { createServer } from "node:http";
  import { createGateway } from "tiro-graph";
  createServer((await createGateway({ access: "local" })).handleNode);`;

test.each([
  [[], WITHOUT_NODE],
  [["node"], WITH_NODE],
])("its types pass strict tsc with the global types %j", { timeout: 120_000 }, async (types, program) => {
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", noEmit: true, types };
  const files = { "main.ts": program, "tsconfig.json": JSON.stringify({ compilerOptions, files: ["main.ts"] }) };
  expect(await runProgram("tsc", [], tempProject(files, types.length > 0 ? ["@types"] : []))).toBe("");
});

test("each bundled MIT package has that licence's text in the notices", () => {
  const notices = readFileSync(join(ROOT, "THIRD-PARTY-NOTICES"), "utf8").split(/^={80}\n/m);
  const underMit = notices.filter((notice) => /^.* \(MIT\)\n/.test(notice));
  expect(underMit.length).toBeGreaterThan(0);
  expect(underMit.filter((notice) => !/Permission\s+is\s+hereby\s+granted/.test(notice))).toEqual([]);
});
