import { describe, expect, it } from "vitest";
import { serveCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { KEY, PLAN_GATE, SWITCH_GATE } from "../support/upstream.ts";
import { alert, CHROMIUM, link, rows, serveTiro, soon, submit, title, useBrowser } from "./browser.ts";

describe.skipIf(!CHROMIUM)("the explorer's states", { timeout: 60_000 }, () => {
  const open = useBrowser();

  it("shows each gate in Tiro's words, with its action link where it has one", async () => {
    const page = await open((await serveTiro()).url);
    await page.getByLabel("Workspace").selectOption("ws_lite");
    await alert(page).toContain(PLAN_GATE.message);
    await alert(page).toContain("Pro, Max, Team, Enterprise");
    expect(await link(page, "See plans").getAttribute("href")).toBe(PLAN_GATE.action_url);
    await page.getByLabel("Workspace").selectOption("ws_off");
    await alert(page).toContain(SWITCH_GATE.message);
    expect(await page.getByRole("alert").getByRole("link").count()).toBe(0);
    await page.getByLabel("Workspace").selectOption("ws_main");
    await title(page).toEqual(["Main"]);
  });

  it.each(["javascript:alert('https://')", "data:text/html,hello"])(
    "makes no link of the action %s",
    async (action_url) => {
      const { url, upstream } = await serveTiro();
      upstream.workspaces.ws_lite.gate = { ...PLAN_GATE, action_url };
      const page = await open(`${url}/?workspace=ws_lite`);
      await alert(page).toContain(PLAN_GATE.message);
      expect(await page.getByRole("alert").getByRole("link").count()).toBe(0);
    },
  );

  it("leads back from a workspace that is out of reach, and from a page that is gone", async () => {
    const { url } = await serveTiro();
    const page = await open(`${url}/?workspace=ws_other`);
    await link(page, "Open the default workspace").click();
    await title(page).toEqual(["Main"]);
    await page.goto(`${url}/?page=gone`);
    await link(page, "Back to the overview").click();
    await title(page).toEqual(["Main"]);
  });

  it("says that a wiki is empty", async () => {
    const page = await open((await serveTiro({ wiki: 0 })).url);
    await soon(() => page.locator("main").innerText()).toContain("This wiki has no pages yet");
  });

  it("shows that a page is loading, and drops it once the reader has gone elsewhere", async () => {
    const { url, upstream } = await serveTiro();
    const page = await open(url);
    await title(page).toEqual(["Main"]);
    let release: () => void;
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    upstream.intercept = ({ route }) => route === "pages/p0" && held;
    await link(page, "Roadmap 0").click();
    await soon(() => page.locator("#panel").innerText()).toBe("Loading…");
    const dropped = page.waitForEvent("requestfailed");
    await page.goBack();
    expect((await dropped).postDataJSON().variables.page).toBe("p0");
    release();
    await title(page).toEqual(["Main"]);
  });

  it("keeps the rest of a page when its mentions fail, and tries them again", async () => {
    const { url, upstream } = await serveTiro();
    upstream.intercept = ({ route }, reply) => route.endsWith("/mentions") && Object.assign(reply, { status: 500 });
    const page = await open(`${url}/?page=p0`);
    await alert(page).toContain("This could not be loaded");
    await soon(() => rows(page, "Links").count()).toBeGreaterThan(0);
    upstream.intercept = undefined;
    await page.getByRole("button", { name: "Try again" }).click();
    await soon(() => rows(page, "Mentions").count()).toBe(3);
  });

  it("says when the gateway is gone", async () => {
    const { url, child, exited } = await serveCli();
    const page = await open(url);
    await title(page).toEqual(["Acme"]);
    child.kill("SIGKILL");
    await exited;
    await link(page, "Pricing").click();
    await alert(page).toContain("The gateway could not be reached.");
  });

  it("counts down a rate limit, and then carries on by itself", async () => {
    const { url, upstream } = await serveTiro();
    const page = await open(url);
    await title(page).toEqual(["Main"]);
    upstream.intercept = (_, reply) => {
      Object.assign(reply, { status: 429, headers: { "retry-after": "6" } });
      upstream.intercept = undefined;
    };
    await submit(page, "Search pages", "Budget");
    await alert(page).toMatch(/Rate limit reached.*Trying again in \d+ seconds?/s);
    await title(page).toEqual(["Search: Budget"]);
  });

  it("warns of a source that fails, and opens the others", async () => {
    const notes = tempFolder({ "Ann.md": "Ann knows [[Bob]]." }, "Team");
    const page = await open((await serveTiro({}, ["--notes", notes], { TIRO_API_KEY: "wrong.key" })).url);
    await title(page).toEqual(["Team"]);
    expect(await page.locator("#warning").textContent()).toContain("Tiro refused the API key");
  });

  it.each([
    { label: "Token", secret: "open-sesame-0123456789", args: [], env: { TIRO_GRAPH_TOKEN: "open-sesame-0123456789" } },
    { label: "API key", secret: KEY, args: ["--passthrough"], env: {} },
  ])("asks for the $label, and keeps it in memory only", async ({ label, secret, args, env }) => {
    const page = await open(`${(await serveTiro({}, args, env)).url}/?workspace=ws_main&page=p1`);
    await submit(page, label, "wrong.secret");
    await alert(page).toContain("was refused");
    await submit(page, label, secret);
    await title(page).toEqual(["Hiring 1"]);
    expect(await page.context().storageState()).toEqual({ cookies: [], origins: [] });
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
    expect(page.url()).not.toContain(secret);
    await page.reload();
    await alert(page).toContain("Enter");
  });

  it("asks for no key when Tiro refuses the one that the gateway holds", async () => {
    const page = await open((await serveTiro({}, [], { TIRO_API_KEY: "wrong.key" })).url);
    await alert(page).toContain("Tiro refused the API key");
    expect(await page.locator("input[type=password]").count()).toBe(0);
  });
});
