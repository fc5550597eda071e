import { describe, expect, it } from "vitest";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import {
  button,
  CHROMIUM,
  caption,
  clickDot,
  dots,
  focused,
  illegible,
  labels,
  link,
  PHONE,
  quotes,
  rows,
  soon,
  submit,
  text,
  title,
  useBrowser,
} from "./browser.ts";
import { startProxy } from "./proxy.ts";
import { serveTeam, smallWiki } from "./wikis.ts";

describe.skipIf(!CHROMIUM)("the explorer", { timeout: 60_000 }, () => {
  const open = useBrowser();

  it("opens on the default workspace's graph, with one colour for each type of the legend", async () => {
    const page = await open((await startGateway()).url);
    await title(page).toEqual(["Acme"]);
    await caption(page).toMatch(/^\d+ clusters$/);
    expect(await page.locator("#legend li").allTextContents()).toEqual([
      "Concept",
      "Organization",
      "Person",
      "Project",
    ]);
    const pages = (await dots(page)).filter(({ label }) => !/\d+ pages$/.test(label));
    expect(new Set(pages.map(({ colour }) => colour)).size).toBe(4);
  });

  it("marks a name only where it is a whole word, and blames no destination for a missing first page", async () => {
    const wiki = smallWiki();
    wiki.mention("ann", "Ann cannot attend the annual planning, so ANN의 일정.");
    const { url } = await startWithTiro({}, { wiki });
    const page = await open(`${url}/?page=ann`);
    await soon(() => page.locator("mark").allTextContents()).toEqual(["Ann", "ANN"]);
    await page.goto(`${url}/?page=gone&to=Twin`);
    await soon(() => page.locator("#panel").textContent()).toContain("No such page");
  });

  it("searches and opens a page by hash alone, under --persisted-only", async () => {
    const page = await open((await startGateway({ persistedOnly: true })).url);
    const bodies = [];
    page.on("request", (sent) => sent.method() === "POST" && bodies.push(sent.postDataJSON()));
    await submit(page, "Search", "pricing");
    await title(page).toEqual(["pricing"]);
    await link(page, "Pricing").click();
    await title(page).toEqual(["Pricing"]);
    expect(await page.locator(".description").textContent()).toContain("What Acme charges");
    // A decision's own page names Pricing only in a property.
    await quotes(page, "Decisions").toEqual([expect.stringContaining("12 percent")]);
    await soon(() => rows(page, "Mentions").locator("mark").allTextContents()).toContain("Pricing");
    await soon(() => rows(page, "Links").getByRole("link").allTextContents()).toContain("Churn Risk");
    expect(new Set(bodies.map((body) => Object.keys(body).join()))).toEqual(new Set(["documentId,variables"]));
    expect(await link(page, "GraphiQL").count()).toBe(0);
  });

  it("says when a search finds nothing, and when it finds more than it shows", async () => {
    const page = await open(`${(await startWithTiro({}, { wiki: 400 })).url}/?q=zebra`);
    await soon(() => page.locator("#panel").innerText()).toContain("No page has such a name");
    await submit(page, "Search", "Budget");
    await text(page).toContain("the best 20");
    expect(await rows(page, "Pages").count()).toBe(20);
  });

  it("opens a page that is clicked in the graph, and brings its neighbours forward", async () => {
    const page = await open((await startWithTiro({}, { wiki: smallWiki() })).url);
    await clickDot(page, "Acme");
    await caption(page).toBe("2 linked pages");
    expect(await labels(page)).toEqual(["Acme", "Ann", "Budget"]);
    expect((await page.locator(".relation").allTextContents()).sort()).toEqual([
      "Acme works at Budget",
      "Ann works at Acme",
    ]);
    await soon(() => page.locator("#panel").innerText()).toContain("No mentions yet.");
  });

  it.each([
    { screen: "a desktop", viewport: { width: 1280, height: 720 } },
    { screen: "a phone", ...PHONE },
    { screen: "a phone on its side", viewport: { width: 844, height: 390 } },
  ])("shows a hub's latest links in view and legible on $screen", async ({ viewport }) => {
    const { url, upstream } = await startWithTiro({}, { wiki: 450 });
    const page = await open(url, { viewport });
    await caption(page).toMatch(/^\d+ of 450 pages$/);
    await soon(() => illegible(page)).toEqual([]);
    await link(page, upstream.wiki.page("p0").name).click();
    await caption(page).toMatch(/^1–\d+ of \d+ linked pages$/);
    const first = await rows(page, "Links").count();
    await button(page, "More links").click();
    await caption(page).toContain(`${first + 1}–${2 * first} of`);
    const listed = await rows(page, "Links").getByRole("link").allTextContents();
    expect(await labels(page)).toEqual(["Roadmap 0", ...listed.slice(first)].sort());
    expect(await illegible(page)).toEqual([]);
    await button(page, "Fit").click();
    expect(await illegible(page)).toEqual([]);
    await button(page, "Previous links").click();
    await soon(() => labels(page)).toEqual(["Roadmap 0", ...listed.slice(0, first)].sort());
  });

  it("comes Back to a page as it was left: its mentions, scroll, zoom and focus", async () => {
    const { url, upstream } = await startWithTiro({}, { wiki: 200 });
    const page = await open(`${url}/?page=p0`);
    await button(page, "More mentions").click();
    const newest = upstream.wiki.page("p0").mentions.map(({ extractedText }) => extractedText);
    await quotes(page, "Mentions").toEqual(newest.slice(0, 23));
    await caption(page).toContain("linked pages");
    await button(page, "Zoom in").click();
    const neighbour = rows(page, "Links").getByRole("link").nth(4);
    await neighbour.focus();
    const state = async () => ({
      scroll: await page.locator("#panel").evaluate((panel) => panel.scrollTop),
      focus: await page.evaluate(() => document.activeElement.textContent),
      mentions: await rows(page, "Mentions").count(),
      dots: await dots(page),
    });
    const left = await state();
    expect(left.scroll).toBeGreaterThan(1000);
    await page.keyboard.press("Enter");
    await title(page).toEqual([left.focus]);
    await page.goBack();
    await soon(state).toEqual(left);
  });

  it("comes Back to the same item of a long note or list from another kind of view, also after a reload", async () => {
    const remarks = Array.from(
      { length: 260 },
      (_, n) => `Remark ${n} on the [[Pond]]. ${"And so on. ".repeat(n % 30)}`,
    );
    const page = await open(`${(await serveTeam({ "2026-04-01 Long.md": remarks.join("\n\n") })).url}/?q=remark`);
    async function leaveAndReturn(item, heading) {
      await item.scrollIntoViewIfNeeded();
      const { y } = await item.boundingBox();
      const offset = () => soon(async () => Math.abs((await item.boundingBox()).y - y)).toBeLessThan(2);
      await item.getByRole("link").first().click();
      await title(page).toEqual([heading]);
      await page.goBack();
      await offset();
      await page.reload();
      await offset();
      await page.goForward();
    }
    await button(page, "More passages").click();
    await leaveAndReturn(rows(page, "What was said").nth(33), "Long");
    await button(page, "More of this note").click();
    await leaveAndReturn(page.locator(".passage", { hasText: "Remark 240 " }), "Pond");
  });

  it("keeps the zoom that was set after a timeline's bar was chosen", async () => {
    const page = await open(`${(await serveTeam()).url}/?q=budget`);
    await link(page, "Budget").click();
    await button(page, /^Week of 9 Mar 2026/).click();
    await caption(page).toMatch(/linked page/);
    await button(page, "Zoom in").click();
    const zoomed = await dots(page);
    await link(page, "Ann Lee").click();
    await title(page).toEqual(["Ann Lee"]);
    await page.goBack();
    await soon(() => dots(page)).toEqual(zoomed);
  });

  it("says of two links between two pages which way each goes, in the list and in a phone's graph", async () => {
    const page = await open((await serveTeam()).url, PHONE);
    await submit(page, "Search", "bob");
    await link(page, "Bob Ray").click();
    await soon(() => page.locator(".relation").allTextContents()).toEqual(
      expect.arrayContaining(["Ann Lee reports to Bob Ray", "Bob Ray mentors Ann Lee"]),
    );
    const drawn = () =>
      page.locator("#graph").evaluate((graph) => graph._cyreg.cy.edges().map((edge) => edge.style("target-label")));
    await soon(drawn).toContainEqual(expect.stringContaining("mentors →\n← reports to"));
  });

  it("comes to rest on the same picture with and without motion", async () => {
    const url = `${(await startWithTiro({}, { wiki: smallWiki() })).url}/?page=acme`;
    const still = await open(url);
    await caption(still).toBe("2 linked pages");
    const moving = await open(url, { reducedMotion: "no-preference" });
    await caption(moving).toBe("2 linked pages");
    await moving.reload();
    await caption(moving).toBe("2 linked pages");
    await soon(() => dots(moving)).toEqual(await dots(still));
  });

  it("shows the path to a named page, with each link's direction", async () => {
    const page = await open(`${(await startWithTiro({}, { wiki: smallWiki() })).url}/?page=ann`);
    await submit(page, "Path to", "zed");
    await title(page).toEqual(["Ann to Zed"]);
    const steps = await page.locator(".chain .name, .chain .step").allTextContents();
    expect(steps).toEqual([
      "Ann",
      "Ann works at Acme",
      "Acme",
      "Acme works at Budget",
      "Budget",
      "Zed works at Budget",
      "Zed",
    ]);
    await soon(() => labels(page)).toEqual(["Acme", "Ann", "Budget", "Zed"]);
    await clickDot(page, "Budget", ["Shift"]);
    await title(page).toEqual(["Ann to Budget"]);
  });

  it("tells apart pages that share a name, and says why there is no path, keeping what was typed", async () => {
    const page = await open(`${(await startWithTiro({}, { wiki: smallWiki() })).url}/?page=ann&to=Twin`);
    await soon(() => page.locator(".summary").allTextContents()).toEqual([
      "The twin1 of the two.",
      "The twin2 of the two.",
    ]);
    await page.locator('a[href$="to=twin1"]').click();
    await caption(page).toBe("A path of 4 links");
    for (const [typed, told] of [
      ["Island", "No chain of up to 6 links"],
      ["Budgte", "No page is called “Budgte”"],
      ["ann", "That is the same page"],
    ]) {
      await submit(page, "Path to", typed);
      await text(page).toContain(told);
      expect((await page.getByLabel("Path to").inputValue()).toLowerCase()).toBe(typed.toLowerCase());
    }
    for (const name of ["Budgte", "Island", "Twin"]) {
      await page.goBack();
      await soon(() => page.getByLabel("Path to").inputValue()).toBe(name);
    }
    await page.goto(page.url().replace(/to=.*/, "to=island"));
    await text(page).toContain("No path found");
    expect(await page.getByLabel("Path to").inputValue()).toBe("Island");
    await page.goto(page.url().replace(/to=.*/, "to=page_gone"));
    await text(page).toContain("merged into another or deleted");
  });

  it("suggests a path's end while it is typed, with the folder of each page that shares a name", async () => {
    const page = await open((await serveTeam({ "tools/LaTeX.md": "For the [[Budget]].", "rubber/LaTeX.md": "" })).url);
    await submit(page, "Search", "ann");
    await link(page, "Ann Lee").click();
    await page.getByLabel("Path to").fill("late");
    await soon(async () => (await page.locator(".suggestions .aside").allTextContents()).sort()).toEqual([
      "rubber/LaTeX.md",
      "tools/LaTeX.md",
    ]);
    await page.locator(".suggestions li", { hasText: "tools/" }).getByRole("link").click();
    await title(page).toEqual(["Ann Lee to LaTeX"]);
  });

  it("shows the chain that an address names, for as long as it holds", async () => {
    const wiki = smallWiki();
    wiki.link("ann", "island");
    wiki.link("island", "budget");
    const { url } = await startWithTiro({}, { wiki });
    const page = await open(`${url}/?page=ann&to=Budget`);
    await soon(() => page.url()).toMatch(/to=budget&via=(acme|island)$/);
    const chain = () => soon(() => page.locator(".chain .name").allTextContents());
    for (const via of ["Acme", "Island"]) {
      await page.goto(`${url}/?page=ann&to=budget&via=${via.toLowerCase()}`);
      await chain().toEqual(["Ann", via, "Budget"]);
    }
    await page.goto(`${url}/?page=ann&to=budget&via=zed`);
    await text(page).toContain("no longer holds");
    await chain().toHaveLength(3);
  });

  it("keeps the workspace and page in the URL, for Back, Forward and reload", async () => {
    const page = await open((await startWithTiro({}, { wiki: smallWiki() })).url);
    await link(page, "Ann").click();
    await title(page).toEqual(["Ann"]);
    await link(page, "Acme").click();
    await title(page).toEqual(["Acme"]);
    expect(new URL(page.url()).search).toBe("?workspace=ws_main&page=acme");
    await page.goBack();
    await soon(() => labels(page)).toEqual(["Acme", "Ann"]);
    await page.goBack();
    await title(page).toEqual(["Main"]);
    await page.goForward();
    await page.reload();
    await title(page).toEqual(["Ann"]);
  });

  it("goes from a search to a page and on to a path by keyboard alone", async () => {
    const page = await open((await startWithTiro({}, { wiki: smallWiki() })).url);
    await title(page).toEqual(["Main"]);
    await page.keyboard.type("/ann\n");
    await focused(page).toBe("ann");
    await link(page, "Ann").waitFor();
    // Past the two ways to search, and the offer of a sync.
    for (let stop = 0; stop < 3; stop++) await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await title(page).toEqual(["Ann"]);
    await focused(page).toBe("Ann");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Budget\n");
    await focused(page).toBe("Ann to Budget");
  });

  it("shows markup in a name, an alias, a description and a mention as text", async () => {
    const name = "<img src=x onerror=alert(1)>";
    const wiki = smallWiki();
    wiki.add("markup", { name, description: name, aliases: ["(<b>"] });
    wiki.link("markup", "ann");
    wiki.mention("markup", `<script>alert(2)</script> ${name}`);
    const page = await open((await startWithTiro({}, { wiki })).url);
    await submit(page, "Search", name);
    await title(page).toEqual([name]);
    await link(page, name).click();
    await soon(() => page.locator("blockquote").allTextContents()).toEqual([`<script>alert(2)</script> ${name}`]);
    await soon(() => labels(page)).toEqual([name, "Ann"]);
    expect(await page.locator("h1, .description, mark").allTextContents()).toEqual([name, name, name]);
    expect(await page.locator("main :is(img, script, b)").count()).toBe(0);
  });

  it("fits a narrow screen, and follows the colour scheme", async () => {
    const page = await open(`${(await startGateway()).url}/`, { viewport: { width: 360, height: 720 } });
    await submit(page, "Search", "pricing");
    await link(page, "Pricing").click();
    await caption(page).toMatch(/^1–\d of/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const light = await dots(page);
    expect(await illegible(page)).toEqual([]);
    await page.emulateMedia({ colorScheme: "dark" });
    await soon(async () => (await dots(page))[0].colour).not.toBe(light[0].colour);
  });

  it("works behind a proxy that serves it under a path", async () => {
    const page = await open((await startProxy((await startGateway()).url)).url);
    await submit(page, "Search", "pricing");
    await link(page, "Pricing").click();
    await title(page).toEqual(["Pricing"]);
    expect(new URL(page.url()).pathname).toBe("/wiki/");
  });
});
