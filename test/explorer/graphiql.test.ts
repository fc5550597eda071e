import { describe, expect, it } from "vitest";
import { startGateway } from "../support/gateway.ts";
import { button, CHROMIUM, soon, submit, text, useBrowser } from "./browser.ts";

describe.skipIf(!CHROMIUM)("GraphiQL", { timeout: 90_000 }, () => {
  const open = useBrowser({ newTabs: true });

  it("opens on its example tabs, which open at one click, and runs the first, with no outside request", async () => {
    const page = await open(`${(await startGateway()).url}/graphql`);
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
    await page.locator(".graphiql-tab-button").nth(1).click();
    await text(page, ".graphiql-query-editor").toMatch(/query\sPages/);
  });

  it("asks for the token once, for every tab and for the docs", async () => {
    const token = "open-sesame-0123456789";
    const page = await open(`${(await startGateway({ access: { token } })).url}/graphql`);
    await submit(page, "Token", "wrong");
    await text(page, "dialog").toContain("refused");
    await submit(page, "Token", token);
    await button(page, "Show Documentation Explorer").click();
    await text(page, ".graphiql-doc-explorer").toContain("Root Types");
    await text(page, ".graphiql-query-editor").toMatch(/query\sWalk/);
    await page.locator(".graphiql-tab-button").nth(1).click();
    await text(page, ".graphiql-query-editor").toMatch(/query\sPages/);
    // GraphiQL reads a tab's operation a moment after showing it, and then puts it into the address.
    await soon(() => page.url()).toContain("query+Pages");
    await button(page, /^Execute query/).click();
    await text(page, ".graphiql-response").toContain("mentionCount");
    expect(JSON.stringify(await page.context().storageState())).not.toContain(token);
  });
});
