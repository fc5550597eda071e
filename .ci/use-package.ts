// Run by check-package, in a folder that has installed the package. Its argument is the line that `serve` printed.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { GraphQLError } from "graphql";
import { createGateway } from "tiro-graph";
import { isGateError } from "tiro-graph/errors";

const read = (path: string): string => readFileSync(`node_modules/tiro-graph/${path}`, "utf8");
const [origin] = /http:\/\/[^/]+/.exec(process.argv[2] ?? "") ?? [];
const [, walk = ""] = /```graphql\n(.*?)```/s.exec(read("README.md")) ?? [];
const [, answer = ""] = /```json\n(.*?)```/s.exec(read("README.md")) ?? [];

const refuseNamed = {
  onParams({ params }: { params: { operationName?: string } }): void {
    if (params.operationName === "Refused") throw new GraphQLError("By a plugin");
  },
};
const gateway = await createGateway({ access: "local", plugins: [refuseNamed] });

for (const get of [fetch, gateway.fetch]) {
  const ask = async (path: string, query: string, operationName = "") =>
    (
      await get(
        new Request(`${origin}${path}?${new URLSearchParams({ query, ...(operationName && { operationName }) })}`),
      )
    ).json();
  assert.deepEqual((await ask("/graphql", walk)).data, JSON.parse(answer).data);
  assert((await ask("/subgraph", '{ wikiWorkspaces { page(name: "Pricing") { name } } }')).errors.every(isGateError));
  if (get !== fetch) {
    assert.equal((await ask("/graphql", "query Refused { __typename }", "Refused")).errors[0].message, "By a plugin");
  }
  for (const path of ["/", "/explorer.js", "/explorer.css", "/graphql"]) {
    const reply = await get(new Request(origin + path, { headers: { accept: "text/html" } }));
    assert.equal(reply.status, 200, path);
    await reply.arrayBuffer();
  }
}
await gateway.close();

for (const name of ["schema", "client", "subgraph"]) {
  assert.match(readFileSync(new URL(import.meta.resolve(`tiro-graph/${name}.graphql`)), "utf8"), /^type Query/m);
}

/** The packages that have code in those files of `dist`. The bundler marks where each one's begins. */
function bundledIn(files: RegExp): string[] {
  return readdirSync("node_modules/tiro-graph/dist", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".js") && files.test(file))
    .flatMap((file) => [...read(`dist/${file}`).matchAll(/^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm)])
    .map(([, name = ""]) => name);
}

assert.deepEqual(bundledIn(/^(index|errors|library)/), [], "The library's packages belong in `dependencies`");
assert(bundledIn(/^command/).includes("graphql-yoga"));
const notices = read("THIRD-PARTY-NOTICES");
// The explorer is minified and so has no marks. Its largest library stands for it.
for (const name of [...bundledIn(/./), "cytoscape"]) assert(notices.includes(`=\n${name} `), `No notice for ${name}`);
