import { describe, expect, it } from "vitest";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import { KEY } from "../support/upstream.ts";
import { alert, button, CHROMIUM, link, soon, submit, text, title, useBrowser } from "./browser.ts";
import { startProxy } from "./proxy.ts";
import { smallWiki } from "./wikis.ts";

const drop = (_, __, response) => Boolean(response.destroy());

describe.skipIf(!CHROMIUM)("the explorer through an outage", { timeout: 60_000 }, () => {
  const open = useBrowser();

  it("shows the sync and then the note again after a restart, and blames a silent gateway and not Tiro", async () => {
    const wiki = smallWiki();
    wiki.note(7, Date.parse("2026-02-01"), [["Good morning."], ["Ann raised the Budget.", "ann", "budget"]], ["Ann"]);
    const { url, upstream } = await startWithTiro({ rateLimit: 6000 }, { wiki });
    const proxy = await startProxy(url);
    const page = await open(`${proxy.url}?note=7`);
    await button(page, "Read the whole wiki").click();
    await soon(() => page.locator(".sync").count()).toBe(0);
    await text(page).toContain("Good morning.");

    let release: () => void;
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    upstream.intercept = ({ route }) => route.startsWith("pages/") && held;
    proxy.target = (await startGateway({ apiKeys: [KEY], apiUrl: upstream.url, rateLimit: 6000 })).url;
    proxy.dropConnections();
    await text(page).toContain("Reading the whole wiki from Tiro");
    expect(await page.locator("#panel").innerText()).not.toContain("No such note");
    release();
    await soon(() => page.locator(".sync").count()).toBe(0);
    await text(page).toContain("Good morning.");

    proxy.target = undefined;
    await link(page, "Ann").click();
    await text(page).toBe("The gateway is not answering. Still waiting…");
  });

  it.each([0, 600])("says that Tiro has stopped, and when it is back, under --stale-if-error %s", async (seconds) => {
    const { url, upstream } = await startWithTiro({ freshSeconds: 1, staleIfErrorSeconds: seconds });
    const page = await open(url);
    await text(page, ".live").toBe("Live");
    upstream.intercept = drop;
    await text(page, "#outage").toContain("Tiro is not answering. What you see may be out of date.");
    await text(page, ".live").toBe("Not live");
    await title(page).toEqual(["Main"]);
    upstream.intercept = undefined;
    await text(page, ".live").toBe("Live");
    expect(await page.locator("#outage").count()).toBe(0);
  });

  it("says in plain words what holds up a sync", async () => {
    const { url, upstream } = await startWithTiro({ rateLimit: 6000 }, { wiki: smallWiki() });
    const page = await open(url);
    upstream.intercept = (call, ...rest) => call.route === "pages/zed" && drop(call, ...rest);
    await button(page, "Read the whole wiki").click();
    await text(page, ".sync").toContain("and will try again. The connection to Tiro failed.");
    upstream.intercept = (_, reply) => Object.assign(reply, { status: 429, headers: { "retry-after": "40" } });
    await text(page, ".sync").toMatch(/rate limit is reached\. The sync goes on in \d+ s/);
  });

  it("tries again after Tiro has refused the key, and after it has sent HTML", async () => {
    const { url, upstream } = await startWithTiro({ freshSeconds: 1 });
    const key = upstream.keys.get(KEY);
    upstream.keys.delete(KEY);
    const page = await open(url);
    await alert(page).toContain("Tiro refused the API key");
    expect(await page.locator("input[type=password]").count()).toBe(0);
    upstream.keys.set(KEY, key);
    await title(page).toEqual(["Main"]);

    upstream.intercept = ({ query }, _, response) => query.has("q") && Boolean(response.end("<html>Down</html>"));
    await submit(page, "Search", "Budget");
    await alert(page).toContain("in a form that this gateway does not know");
    upstream.intercept = undefined;
    await link(page, "Budget 2").waitFor();
  });
});
