import { describe, expect, it } from "vitest";
import { serveCli } from "../support/cli.ts";
import { CHROMIUM, soon, useBrowser } from "./browser.ts";

describe.skipIf(!CHROMIUM)("GraphiQL", { timeout: 90_000 }, () => {
  const open = useBrowser();

  it("opens on its example tabs and runs the first, with no outside request", async () => {
    const page = await open(`${(await serveCli()).url}/graphql`);
    await soon(() => page.locator(".graphiql-tab-button").allTextContents()).toEqual([
      "Walk",
      "Pages",
      "Gates",
      "Path",
    ]);
    await soon(() => page.locator(".graphiql-query-editor").innerText()).toMatch(/query\sWalk/);
    await page.getByRole("button", { name: /^Execute query/ }).click();
    await soon(() => page.locator(".graphiql-response").innerText()).toMatch(/What\sAcme\scharges/);
    expect(await page.title()).toBe("tiro-graph");
  });
});
