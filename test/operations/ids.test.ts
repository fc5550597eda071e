import { describe, expect, test } from "vitest";
import builtIn from "../../src/operations/generated/persisted-documents.json" with { type: "json" };
import { runCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { codes, post, startGateway, startWithTiro } from "../support/gateway.ts";
import { shareGateway } from "../support/shared-gateway.ts";
import { byHash, get, hashOf, manifestFile } from "./requests.ts";

// Printing would change its spacing, and so its hash.
const TEXT = "query Name($guid:ID!){workspace  {page(guid:$guid){name}}}";
const variables = { guid: "p1" };
const DATA = { workspace: { page: { name: "Hiring 1" } } };
const STRICT = { accept: "application/graphql-response+json" };
const sample = shareGateway();
const answer = async (response: Promise<Response>) => (await response).json();

describe.each([
  ["GET", get],
  ["POST", post],
])("over %s", (_, send) => {
  test.each([
    ["40 hex digits", hashOf(TEXT, "sha1"), (id) => ({ [id]: TEXT })],
    ["64 hex digits", hashOf(TEXT), (id) => ({ [id]: TEXT })],
    ["sha256: and 64", `sha256:${hashOf(TEXT)}`, (id) => ({ [id]: TEXT })],
    ["Relay's MD5", hashOf(TEXT, "md5"), (id) => ({ [id]: TEXT })],
    ["an Apollo id that is no hash", "v2/name + more", (id) => ({ version: 1, operations: [{ id, body: TEXT }] })],
  ])("a manifest keyed by %s resolves in every style", async (_, id, manifest) => {
    const { url } = await startWithTiro({ operations: [manifestFile(manifest(id))], persistedOnly: true });
    const styles = [{ documentId: id }, { doc_id: id }, { id }, byHash(id), { id, query: "" }];
    for (const naming of [...styles, { query: TEXT }, { query: TEXT, ...byHash(id) }]) {
      expect((await answer(send(url, { ...naming, variables }))).data, JSON.stringify(naming)).toEqual(DATA);
    }
  });

  test("an unknown hash is not found, then registered, beside a manifest's", async () => {
    const { url } = await startWithTiro({ operations: [manifestFile({ [hashOf(TEXT)]: TEXT })] });
    const query = "{ workspace { name } }";
    const miss = await send(url, byHash(hashOf(query)));
    expect(await miss.json()).toEqual({
      errors: [{ message: "PersistedQueryNotFound", extensions: { code: "PERSISTED_QUERY_NOT_FOUND" } }],
    });
    expect([miss.status, miss.headers.get("etag")]).toEqual([200, null]);
    expect((await send(url, byHash(hashOf(query)), STRICT)).status).toBe(404);

    for (const naming of [{ query, ...byHash(hashOf(query)) }, byHash(hashOf(query))]) {
      expect((await answer(send(url, naming))).data).toEqual({ workspace: { name: "Main" } });
    }
    expect((await answer(send(url, { documentId: `sha256:${hashOf(TEXT)}`, variables }))).data).toEqual(DATA);
  });

  test("registering checks the hash, and replaces none of the operator's queries", async () => {
    const query = "{ __typename }";
    const { url } = await startWithTiro({ operations: [manifestFile({ [hashOf(query)]: TEXT })] });
    expect(codes(await answer(send(url, { query, ...byHash(hashOf(TEXT)) })))).toEqual(["PERSISTED_QUERY_MISMATCH"]);
    expect(codes(await answer(send(url, byHash(hashOf(TEXT)))))).toEqual(["PERSISTED_QUERY_NOT_FOUND"]);
    await send(url, { query, ...byHash(hashOf(query)) });
    expect((await answer(send(url, { ...byHash(hashOf(query)), variables }))).data).toEqual(DATA);
  });

  test("--persisted-only refuses every other document, with no call, and registers none", async () => {
    const { url, upstream } = await startWithTiro({ operations: [manifestFile({ a: TEXT })], persistedOnly: true });
    for (const query of ["{ workspace { name } }", "{ __schema { types { name } } }", "{ _service { sdl } }"]) {
      for (const naming of [{}, byHash(hashOf(query)), { documentId: "a" }, { extensions: { isPersisted: true } }]) {
        expect(codes(await answer(send(url, { query, ...naming })))).toEqual(["PERSISTED_QUERY_ONLY"]);
      }
      expect(codes(await answer(send(url, byHash(hashOf(query)))))).toEqual(["PERSISTED_QUERY_NOT_FOUND"]);
    }
    expect(upstream.calls).toEqual([]);
  });
});

test("a manifest's text is neither reprinted nor rehashed", async () => {
  const { url } = await startWithTiro({ operations: [manifestFile({ 7: TEXT })] });
  const { errors } = await answer(post(url, { id: 7, variables: { guid: "gone" } }));
  expect(errors[0].locations).toEqual([{ line: 1, column: TEXT.indexOf("page") + 1 }]);
  expect(codes(await answer(post(url, byHash(hashOf(TEXT)))))).toEqual(["PERSISTED_QUERY_NOT_FOUND"]);
});

test("operationName chooses among the operations of one id, also in a form", async () => {
  const { url } = await startGateway({
    operations: [manifestFile({ two: "query A { a: __typename } query B { b: __typename }" })],
  });
  const body = new URLSearchParams({ doc_id: "two", operationName: "B" });
  expect((await answer(fetch(`${url}/graphql`, { method: "POST", body }))).data).toEqual({ b: "Query" });
  expect((await answer(get(url, { id: "two", operationName: "A" }))).data).toEqual({ a: "Query" });
});

test("the built-in queries answer to their names and to their generated hashes", async () => {
  const { url } = await startGateway({ persistedOnly: true });
  const [hash] = Object.entries(builtIn).find(([, text]) => text.includes("query ListWorkspaces")) ?? [];
  for (const documentId of ["ListWorkspaces", `sha256:${hash}`]) {
    expect((await answer(get(url, { documentId }))).data.workspaces).toHaveLength(3);
  }
});

test.each([
  [post, { documentId: {} }, "documentId"],
  [post, { id: 1.5 }, "id"],
  [post, { extensions: { persistedQuery: { version: 1 } } }, "sha256Hash"],
  [post, { documentId: "ListWorkspaces", query: 5 }, "query"],
  [get, { documentId: "ListWorkspaces", variables: "{" }, "variables"],
  [get, { documentId: "ListWorkspaces", variables: "[]" }, "variables"],
  [get, { extensions: "{" }, "extensions"],
])("a malformed request gets 400 and names its parameter (%#)", async (send, parameters, name) => {
  const response = await send(sample.url, parameters);
  const { errors } = await response.json();
  expect([response.status, errors[0].extensions.code]).toEqual([400, "BAD_REQUEST"]);
  expect(errors[0].message).toContain(name);
});

test("registered queries are bounded: the least recently used goes, and the operator's stay", async () => {
  const { url } = await startGateway({ operations: [manifestFile({ kept: "{ __typename }" })] });
  const queries = Array.from({ length: 6 }, (_, n) => `{ __typename } # ${String(n).repeat(900_000)}`);
  const isHeld = async (id: string) => "data" in (await answer(post(url, byHash(id))));
  for (const query of queries) {
    await post(url, { query, ...byHash(hashOf(query)) });
    await isHeld(hashOf(queries[0]));
  }
  const held = await Promise.all([...queries.map((query) => hashOf(query)), "kept"].map(isHeld));
  expect(held).toEqual([true, false, false, true, true, true, true]);
});

test("the query command runs an operation by its name or id, under --persisted-only too", async () => {
  const folder = tempFolder({ "a.graphql": "query Mine($name: String!) { workspace { page(name: $name) { name } } }" });
  const flags = ["--operations", folder, "--operations", manifestFile({ abc: "{ __typename }" }), "--persisted-only"];
  const [named, byId, text] = await Promise.all(
    [["Mine", "--variables", '{"name":"pricing"}'], ["abc"], ["{ workspaces { guid } }"]].map(async (args) => {
      const { code, stdout } = await runCli(["query", ...args, ...flags]);
      return { code, ...JSON.parse(stdout) };
    }),
  );
  expect([named.code, named.data]).toEqual([0, { workspace: { page: { name: "Pricing" } } }]);
  expect([byId.code, byId.data]).toEqual([0, { __typename: "Query" }]);
  expect([text.code, codes(text)]).toEqual([1, ["PERSISTED_QUERY_ONLY"]]);
});
