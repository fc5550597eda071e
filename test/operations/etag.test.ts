import { expect, test } from "vitest";
import { post, startWithTiro } from "../support/gateway.ts";
import { shareGateway } from "../support/shared-gateway.ts";
import { GUEST_KEY, KEY } from "../support/upstream.ts";
import { byHash, get } from "./requests.ts";

const PAGE = { documentId: "GetWikiPage", variables: { pageGuid: "p4" } };
const sample = shareGateway();
const etagOf = (response: Response) => response.headers.get("etag") ?? "";

test("a GET is private, and its ETag follows the data, not the cost", async () => {
  const { url, upstream } = await startWithTiro();
  const [cold, warm] = [await get(url, PAGE), await get(url, PAGE)];
  expect(cold.headers.get("cache-control")).toBe("private, no-cache");
  expect((await cold.json()).extensions).not.toEqual((await warm.json()).extensions);
  expect(etagOf(cold)).toMatch(/^W\/"\w+"$/);
  expect(etagOf(warm)).toBe(etagOf(cold));

  upstream.wiki.touch("p4", { description: "Changed." });
  const changed = await get(url, PAGE, { "if-none-match": etagOf(cold), "cache-control": "no-cache" });
  expect((await changed.json()).data.workspace.page.description).toBe("Changed.");
  expect(etagOf(changed)).not.toBe(etagOf(cold));
});

test.each([
  ["the tag", (tag) => tag, 304],
  ["the tag made strong", (tag) => tag.slice(2), 304],
  ["a list with the tag", (tag) => `"other", ${tag}`, 304],
  ["*", () => "*", 304],
  ["another tag", () => 'W/"other"', 200],
])("If-None-Match of %s", async (_, header, status) => {
  const origin = "https://app.example";
  const { url } = await startWithTiro({ cors: [origin] });
  const etag = etagOf(await get(url, PAGE));
  const response = await get(url, PAGE, { "if-none-match": header(etag), origin });
  expect([response.status, (await response.text()) === ""]).toEqual([status, status === 304]);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    etag,
    "cache-control": "private, no-cache",
    vary: "Authorization, Accept, Origin",
    "access-control-allow-origin": origin,
  });
});

test.each([
  ["an unknown hash", byHash("0".repeat(64))],
  ["a gate", { documentId: "SearchWiki", variables: { keyword: "a", workspaceGuid: "ws_personal" } }],
  ["a missing variable", { documentId: "SearchWiki" }],
  ["variables that are not JSON", { documentId: "SearchWiki", variables: "{" }],
])("the reply to %s is never kept", async (_, parameters) => {
  const response = await get(sample.url, parameters, { "if-none-match": "*" });
  expect([etagOf(response), response.headers.get("cache-control")]).toEqual(["", "private, no-store"]);
  expect((await response.json()).errors).toHaveLength(1);
});

test("a POST has no ETag and is always answered", async () => {
  const response = await post((await startWithTiro()).url, PAGE, { "if-none-match": "*" });
  expect([response.status, etagOf(response)]).toEqual([200, ""]);
});

test("one caller's ETag does not stand for what another sees", async () => {
  const { url } = await startWithTiro({ access: "passthrough" });
  const etag = etagOf(await get(url, PAGE, { authorization: `Bearer ${KEY}` }));
  const statuses = [KEY, GUEST_KEY, "refused.key"].map(
    async (key) => (await get(url, PAGE, { authorization: `Bearer ${key}`, "if-none-match": etag })).status,
  );
  expect(await Promise.all(statuses)).toEqual([304, 200, 200]);
});
