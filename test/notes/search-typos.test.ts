import { expect, test } from "vitest";
import { vaultOf } from "./vault.ts";

test("a search takes a swap of two letters for one typo, wherever it falls", async () => {
  const { get } = await vaultOf({ "Data Entry.md": "", "Dataview.md": "" });
  for (const keyword of ["data entyr", "data etnry", "netry", "adta entry"]) {
    const { search } = await get(`search(keyword: "${keyword}") { page { name } }`);
    expect(search, keyword).toEqual([{ page: { name: "Data Entry" } }]);
  }
});
