import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/files.ts";
import { post, startGateway } from "../support/gateway.ts";

const WRITTEN = `query Card($key: String, $pinned: Boolean) @raw_response_type {
  workspace @required(action: THROW) {
    page(name: "Pricing") {
      ...Links @nonreactive @unmask
      local(pinned: $pinned) @client { ...Local }
      neighborhood { isOpen @client }
    }
  }
}
fragment Links on WikiPage @refetchable(queryName: "More") {
  links(first: 1) @connection(key: "Card_links", dynamicKey_UNSTABLE: $key) { pageInfo { hasNextPage } }
}
fragment Local on LocalState { isPinned }`;

test.each([
  ["a.graphql", WRITTEN],
  ["m.json", JSON.stringify({ Card: WRITTEN })],
])("what only a client reads is dropped from %s", async (file, text) => {
  const { url } = await startGateway({ operations: [join(tempFolder({ [file]: text }), file)], persistedOnly: true });
  const { data, errors } = await (await post(url, { documentId: "Card" })).json();
  expect(errors).toBeUndefined();
  expect(Object.keys(data.workspace.page).filter((key) => key !== "__typename")).toEqual(["links", "neighborhood"]);
  expect(data.workspace.page.links.pageInfo.hasNextPage).toBe(true);
});

test.each([
  ["query A { workspace @conection { name } }", 'Unknown directive "@conection"'],
  ["query A($unused: Int) { workspace @nonreactive { name } }", '"$unused" is never used'],
])("%s is still refused", async (text, message) => {
  await expect(startGateway({ operations: [tempFolder({ "a.graphql": text })] })).rejects.toThrow(message);
});
