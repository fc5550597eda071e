import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { runCommand } from "../support/command.ts";
import { tempFolder } from "../support/files.ts";

/** None of these runs gets as far as a call, and this keeps even that on loopback. */
const NOWHERE = { TIRO_API_URL: "http://127.0.0.1:1" };
const OIDC = "--oidc-issuer http://127.0.0.1:1 --oidc-audience wiki";

test.each([
  ["--port", "serve --port 70000", {}],
  ["PORT", "serve", { PORT: "http" }],
  ["--fresh", "serve --fresh -1", {}],
  ["--cache-mb", "mcp --cache-mb lots", {}],
  ["--rate-limit", "query {__typename} --rate-limit 0", {}],
  ["--timeout", "serve --timeout", {}],
  ["--cors", "serve --cors *", {}],
  ["--allow-host", "serve --allow-host https://wiki.example", {}],
  ["LOG_LEVEL", "serve", { LOG_LEVEL: "loud" }],
  ["--prot", "serve --prot 1", {}],
  ["--variables", "query {__typename} --variables [1]", {}],
  ["NoSuchQuery", "query NoSuchQuery", {}],
  ["TIRO_API_KEY", "serve", { TIRO_API_KEY: "Bearer id.s3cret" }],
  ["TIRO_API_URL", "serve", { TIRO_API_URL: "http://user:s3cret@127.0.0.1:1" }],
  ["TIRO_GRAPH_TOKEN", "serve", { TIRO_GRAPH_TOKEN: "my s3cret" }],
  ["REDIS_URL", "serve", { TIRO_API_KEY: "id.s3cret", REDIS_URL: "redis://:s3cret%@127.0.0.1:1" }],
  ["REDIS_URL", "serve", { TIRO_API_KEY: "id.s3cret", REDIS_URL: "redis://127.0.0.1:1/first" }],
  ["TIRO_API_KEY", "serve --passthrough", { TIRO_API_KEY: "id.s3cret" }],
  ["TIRO_GRAPH_TOKEN", "serve --passthrough", { TIRO_GRAPH_TOKEN: "s3cret" }],
  ["TIRO_GRAPH_TOKENS", "serve", { TIRO_GRAPH_TOKENS: "s3cret" }],
  ["TIRO_GRAPH_TOKENS", "serve", { TIRO_GRAPH_TOKENS: "ci:my s3cret" }],
  ["TIRO_GRAPH_TOKENS", "serve", { TIRO_GRAPH_TOKENS: "ci:s3cret,web:s3cret" }],
  ["TIRO_GRAPH_TOKENS", "serve", { TIRO_GRAPH_TOKENS: "," }],
  ["TIRO_GRAPH_TOKENS", "serve", { TIRO_GRAPH_TOKEN: "s3cret", TIRO_GRAPH_TOKENS: "ci:s3cret" }],
  ["--oidc-audience", "serve --oidc-issuer http://127.0.0.1:1", {}],
  ["--oidc-issuer", "serve --oidc-require groups=wiki", {}],
  ["--oidc-issuer must be an https", "serve --oidc-issuer http://id.example --oidc-audience wiki", {}],
  ["--oidc-require", `serve ${OIDC} --oidc-require groups`, {}],
  ["--oidc-issuer", "serve --oidc-scope wiki", {}],
  ["--oidc-scope takes one scope", `serve ${OIDC} --oidc-scope "wiki"`, {}],
  ["--public", `serve ${OIDC} --public`, {}],
  ["--public-url", "serve --public-url wiki.example", {}],
])("one line names %s for `%s` with %j", async (name, args, env) => {
  const { code, stdout, stderr } = await runCommand(args.split(" "), { ...NOWHERE, PORT: "0", ...env });
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^tiro-graph: .+\n$/);
  expect(stderr).toContain(name);
  expect(stderr).not.toContain("s3cret");
});

test("a missing folder is one line, and ends the process, though its port is open by then", async () => {
  const result = await runCli(["serve", "--port", "0", "--notes", "no-such-folder"]);
  expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/^tiro-graph: .*no-such-folder.*\n$/) });
});

test("a port in use is one line", async () => {
  const taken = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void taken.close());
  await once(taken, "listening");
  const { port } = taken.address() as AddressInfo;
  const { code, stderr } = await runCli(["serve", "--port", `${port}`]);
  expect([code, stderr]).toEqual([
    1,
    `tiro-graph: port ${port} on 127.0.0.1 is already in use; choose another with --port\n`,
  ]);
});

/** In place of binding, the process reports the address and exits with 9. So no run opens a port to the network. */
function withoutBinding() {
  const preload = `import { Server } from "node:net";
    Server.prototype.listen = (_, host) => { console.log("would bind " + host); process.exit(9); };`;
  return { NODE_OPTIONS: `--import=${pathToFileURL(join(tempFolder({ "preload.mjs": preload }), "preload.mjs"))}` };
}

test.each([
  [["--host", "0.0.0.0"], {}],
  [["--host", "::"], {}],
  [[], { HOST: "0.0.0.0", TIRO_GRAPH_TOKEN: " " }],
])("serve %j with %j refuses to go beyond loopback, and never binds", async (args, env) => {
  const { code, stdout, stderr } = await runCli(["serve", ...args], { ...withoutBinding(), ...env });
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^tiro-graph: .+ beyond loopback: .*TIRO_GRAPH_TOKEN.*--passthrough.*--public\n$/);
});

test.each([
  [["--public"], {}],
  [["--passthrough"], NOWHERE],
  [[], { TIRO_GRAPH_TOKEN: "s3cret" }],
  [[], { TIRO_GRAPH_TOKENS: "ci:s3cret, web:other" }],
  [OIDC.split(" "), {}],
])("serve %j with %j would bind beyond loopback", async (args, env) => {
  const result = await runCli(["serve", "--host", "0.0.0.0", ...args], { ...withoutBinding(), ...env });
  expect(result).toMatchObject({ code: 9, stdout: "would bind 0.0.0.0\n" });
});
