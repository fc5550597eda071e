import { describe, expect, it } from "vitest";
import { serveCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { startWithTiro } from "../support/gateway.ts";
import { PLAN_GATE, SWITCH_GATE } from "../support/upstream.ts";
import { alert, CHROMIUM, link, rows, soon, submit, text, title, useBrowser } from "./browser.ts";
import { smallWiki } from "./wikis.ts";

describe.skipIf(!CHROMIUM)("the explorer's states", { timeout: 60_000 }, () => {
  const open = useBrowser();

  it("shows each gate in Tiro's words, with its action link where it has one", async () => {
    const page = await open((await startWithTiro()).url);
    await page.getByLabel("Workspace").selectOption("ws_lite");
    await alert(page).toContain(PLAN_GATE.message);
    await alert(page).toContain("Pro, Max, Team, Enterprise");
    expect(await link(page, "See plans").getAttribute("href")).toBe(PLAN_GATE.action_url);
    await page.getByLabel("Workspace").selectOption("ws_off");
    await alert(page).toContain(SWITCH_GATE.message);
    await alert(page).toContain("Ask an admin of this workspace to switch the wiki on");
    expect(await page.getByRole("alert").getByRole("link").allTextContents()).toEqual(["Go to Main"]);
    await link(page, "Go to Main").click();
    await title(page).toEqual(["Main"]);
  });

  it("makes no link of an action that is not a web address", async () => {
    const { url, upstream } = await startWithTiro();
    upstream.workspaces.ws_lite.gate = { ...PLAN_GATE, action_url: "javascript:alert('https://')" };
    upstream.workspaces.ws_off.gate = { ...SWITCH_GATE, action_url: "data:text/html,hello" };
    const page = await open(url);
    for (const [workspace, gate] of Object.entries({ ws_lite: PLAN_GATE, ws_off: SWITCH_GATE })) {
      await page.getByLabel("Workspace").selectOption(workspace);
      await alert(page).toContain(gate.message);
      expect(await page.getByRole("alert").getByRole("link").allTextContents()).toEqual(["Go to Main"]);
    }
  });

  it("leads back from a workspace that is out of reach, and from a page that is gone", async () => {
    const { url } = await startWithTiro();
    const page = await open(`${url}/?workspace=ws_other`);
    await link(page, "Open the default workspace").click();
    await title(page).toEqual(["Main"]);
    await page.goto(`${url}/?page=gone`);
    await link(page, "Back to the overview").click();
    await title(page).toEqual(["Main"]);
  });

  it("says that a wiki is empty", async () => {
    const page = await open((await startWithTiro({}, { wiki: 0 })).url);
    await soon(() => page.locator("main").innerText()).toContain("This wiki has no pages yet");
  });

  it("says that Tiro is slow, and drops the request once the reader has gone elsewhere", async () => {
    const { url, upstream } = await startWithTiro();
    const page = await open(url);
    await title(page).toEqual(["Main"]);
    let release: () => void;
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    upstream.intercept = ({ route }) => route === "pages/p0" && held;
    await link(page, "Roadmap 0").click();
    await text(page).toBe("Tiro is slow to answer. Still waiting…");
    const dropped = page.waitForEvent("requestfailed", (sent) => "page" in sent.postDataJSON().variables);
    await page.goBack();
    expect((await dropped).postDataJSON().variables.page).toBe("p0");
    release();
    await title(page).toEqual(["Main"]);
  });

  it("keeps the rest of a page when its mentions fail, and tries them again", async () => {
    const { url, upstream } = await startWithTiro();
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
    await submit(page, "Search", "pricing");
    await alert(page).toContain("The gateway could not be reached.");
  });

  it("counts down a rate limit, and then carries on by itself", async () => {
    const { url, upstream } = await startWithTiro();
    const page = await open(url);
    await title(page).toEqual(["Main"]);
    upstream.intercept = ({ query }, reply) => {
      if (!query.has("q")) return;
      Object.assign(reply, { status: 429, headers: { "retry-after": "5" } });
      upstream.intercept = undefined;
    };
    await submit(page, "Search", "Budget");
    await alert(page).toMatch(/Rate limit reached.*Trying again in \d+ seconds?/s);
    await link(page, "Budget 2").waitFor();
  });

  it("warns of a source that fails, and opens the others", async () => {
    const notes = tempFolder({ "Ann.md": "Ann knows [[Bob]]." }, "Team");
    const page = await open((await startWithTiro({ notes: [notes], apiKeys: ["wrong.key"] })).url);
    await title(page).toEqual(["Team"]);
    expect(await page.locator("#warning").textContent()).toContain("Tiro refused the API key");
  });

  it("recovers by itself from a start while Tiro is down", async () => {
    const notes = tempFolder({ "Ann.md": "Ann knows [[Bob]]." }, "Team");
    const { url, upstream } = await startWithTiro({ notes: [notes], freshSeconds: 1 });
    upstream.intercept = (_, __, response) => Boolean(response.destroy());
    const page = await open(`${url}/?workspace=ws_main`);
    await alert(page).toMatch(/Tiro is not answering\.\s+Trying again/);
    await text(page, "#warning").toContain("Some workspaces are missing. Tiro is not answering.");
    expect(await page.locator("body").innerText()).not.toMatch(/ECONN|UND_ERR/);
    upstream.intercept = undefined;
    await title(page).toEqual(["Main"]);
    await text(page, "#warning").toBe("");
    await soon(() => page.locator("option").allTextContents()).toEqual(expect.arrayContaining(["Main", "Team"]));
  });

  it("opens a wiki by itself once it is switched on", async () => {
    const { url, upstream } = await startWithTiro({ freshSeconds: 1 });
    const page = await open(`${url}/?workspace=ws_off`);
    await alert(page).toContain("switched off");
    upstream.workspaces.ws_off = { name: "Off", wiki: smallWiki() };
    await title(page).toEqual(["Off"]);
    await soon(() => page.locator("option:checked").textContent()).toBe("Off");
  });
});
