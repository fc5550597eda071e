import { once } from "node:events";
import { createServer, request } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { serveCli } from "../support/cli.ts";
import { TestWiki } from "../support/wiki.ts";
import {
  CHROMIUM,
  caption,
  clickDot,
  dots,
  labels,
  link,
  rows,
  serveTiro,
  soon,
  submit,
  title,
  useBrowser,
} from "./browser.ts";

/** Ann → Acme → Budget ← Zed in a chain, two pages named Twin, and an island. */
function smallWiki() {
  const wiki = new TestWiki();
  for (const name of ["Ann", "Acme", "Zed"]) wiki.add(name.toLowerCase(), { name, pageType: "ENTITY" });
  for (const name of ["Budget", "Island"]) wiki.add(name.toLowerCase(), { name });
  for (const guid of ["twin1", "twin2"]) wiki.add(guid, { name: "Twin" });
  wiki.link("ann", "acme");
  wiki.link("acme", "budget");
  wiki.link("zed", "budget");
  wiki.link("twin1", "zed", 2);
  return wiki;
}

describe.skipIf(!CHROMIUM)("the explorer", { timeout: 60_000 }, () => {
  const open = useBrowser();

  it("opens on the default workspace's graph, with one colour for each type of the legend", async () => {
    const page = await open((await serveCli()).url);
    await title(page).toEqual(["Acme"]);
    await caption(page).toMatch(/^\d+ pages, \d+ links$/);
    expect(await page.locator("#legend li").allTextContents()).toEqual([
      "Concept",
      "Organization",
      "Person",
      "Project",
    ]);
    expect(new Set((await dots(page)).map(({ colour }) => colour)).size).toBe(4);
  });

  it("marks a name only where it is a whole word, and blames no destination for a missing first page", async () => {
    const wiki = smallWiki();
    wiki.mention("ann", "Ann cannot attend the annual planning, so ANN의 일정.");
    const { url } = await serveTiro({ wiki });
    const page = await open(`${url}/?page=ann`);
    await soon(() => page.locator("mark").allTextContents()).toEqual(["Ann", "ANN"]);
    await page.goto(`${url}/?page=gone&to=Twin`);
    await soon(() => page.locator("#panel").textContent()).toContain("No such page");
  });

  it("searches and opens a page by hash alone, under --persisted-only", async () => {
    const page = await open((await serveCli(["--persisted-only"])).url);
    const bodies = [];
    page.on("request", (sent) => sent.method() === "POST" && bodies.push(sent.postDataJSON()));
    await submit(page, "Search pages", "pricing");
    await title(page).toEqual(["Search: pricing"]);
    await link(page, "Pricing").click();
    await title(page).toEqual(["Pricing"]);
    expect(await page.locator(".description").textContent()).toContain("What Acme charges");
    await soon(() => rows(page, "Mentions").locator("mark").allTextContents()).toContain("Pricing");
    await soon(() => rows(page, "Links").getByRole("link").allTextContents()).toContain("Churn Risk");
    expect(new Set(bodies.map((body) => Object.keys(body).join()))).toEqual(new Set(["documentId,variables"]));
  });

  it("says when a search finds nothing, and when it finds more than it shows", async () => {
    const page = await open(`${(await serveTiro({ wiki: 400 })).url}/?q=zebra`);
    await soon(() => page.locator("#panel").innerText()).toContain("No page matches");
    await submit(page, "Search pages", "Budget");
    await caption(page).toContain("Truncated to the best 20 matches");
    expect(await page.getByRole("list", { name: "Results" }).getByRole("link").count()).toBe(20);
  });

  it("opens a page that is clicked in the graph, and brings its neighbours forward", async () => {
    const page = await open((await serveTiro({ wiki: smallWiki() })).url);
    await clickDot(page, "Acme");
    await caption(page).toBe("2 links to 2 pages");
    expect(await labels(page)).toEqual(["Acme", "Ann", "Budget"]);
    expect((await rows(page, "Links").allTextContents()).sort()).toEqual(["Ann← Works At", "BudgetWorks At →"]);
    await soon(() => page.locator("#panel").innerText()).toContain("No mentions yet.");
  });

  it("says that a hub's graph is truncated, and adds links and mentions on demand", async () => {
    const { url, upstream } = await serveTiro({ wiki: 200 });
    const hub = upstream.wiki.page("p0");
    const page = await open(url);
    await caption(page).toContain("Truncated to 50 pages");
    await link(page, hub.name).click();
    await caption(page).toBe(`Truncated to 20 of ${hub.links.length} links`);
    await page.getByRole("button", { name: "More links" }).click();
    await caption(page).toBe(`Truncated to 40 of ${hub.links.length} links`);
    const listed = await rows(page, "Links").getByRole("link").allTextContents();
    expect(listed).toHaveLength(40);
    expect(await labels(page)).toEqual([...new Set([hub.name, ...listed])].sort());

    await page.getByRole("button", { name: "More mentions" }).click();
    const newest = hub.mentions.slice(0, 23).map(({ extractedText }) => extractedText);
    await soon(() => page.locator("blockquote").allTextContents()).toEqual(newest);
  });

  it("comes to rest on the same picture with and without motion", async () => {
    const url = `${(await serveTiro({ wiki: smallWiki() })).url}/?page=acme`;
    const still = await open(url);
    await caption(still).toBe("2 links to 2 pages");
    const moving = await open(url, { reducedMotion: "no-preference" });
    await caption(moving).toBe("2 links to 2 pages");
    await moving.reload();
    await caption(moving).toBe("2 links to 2 pages");
    await soon(() => dots(moving)).toEqual(await dots(still));
  });

  it("shows the path to a named page, with each link's direction", async () => {
    const page = await open(`${(await serveTiro({ wiki: smallWiki() })).url}/?page=ann`);
    await submit(page, "Path to", "zed");
    await title(page).toEqual(["Ann to Zed"]);
    const steps = await page.locator(".chain .name, .chain .step").allTextContents();
    expect(steps).toEqual(["Ann", "↓ Works At", "Acme", "↓ Works At", "Budget", "↑ Works At", "Zed"]);
    expect(await labels(page)).toEqual(["Acme", "Ann", "Budget", "Zed"]);
    await clickDot(page, "Budget", ["Shift"]);
    await title(page).toEqual(["Ann to Budget"]);
  });

  it("asks which page is meant, and says when there is no such page or no path", async () => {
    const page = await open(`${(await serveTiro({ wiki: smallWiki() })).url}/?page=ann&to=Twin`);
    await page.locator('a[href$="to=twin1"]').click();
    await caption(page).toBe("A path of 4 links");
    await submit(page, "Path to", "Island");
    await soon(() => page.locator("#panel").innerText()).toContain("No chain of up to 6 links");
    await submit(page, "Path to", "Nobody");
    await soon(() => page.locator("#panel").innerText()).toContain("No such page");
  });

  it("keeps the workspace and page in the URL, for Back, Forward and reload", async () => {
    const page = await open((await serveTiro({ wiki: smallWiki() })).url);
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
    const page = await open((await serveTiro({ wiki: smallWiki() })).url);
    const focused = () => soon(() => page.evaluate(() => document.activeElement.textContent));
    await title(page).toEqual(["Main"]);
    await page.keyboard.type("/ann\n");
    await focused().toBe("Search: ann");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await title(page).toEqual(["Ann"]);
    await focused().toBe("Ann");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Budget\n");
    await focused().toBe("Ann to Budget");
  });

  it("shows markup in a name, an alias, a description and a mention as text", async () => {
    const name = "<img src=x onerror=alert(1)>";
    const wiki = smallWiki();
    wiki.add("markup", { name, description: name, aliases: ["(<b>"] });
    wiki.link("markup", "ann");
    wiki.mention("markup", `<script>alert(2)</script> ${name}`);
    const page = await open((await serveTiro({ wiki })).url);
    await submit(page, "Search pages", name);
    await title(page).toEqual([`Search: ${name}`]);
    await link(page, name).click();
    await soon(() => page.locator("blockquote").allTextContents()).toEqual([`<script>alert(2)</script> ${name}`]);
    await soon(() => labels(page)).toEqual([name, "Ann"]);
    expect(await page.locator("h1, .description, mark").allTextContents()).toEqual([name, name, name]);
    expect(await page.locator("main :is(img, script, b)").count()).toBe(0);
  });

  it("fits a narrow screen, and follows the colour scheme", async () => {
    const page = await open(`${(await serveCli()).url}/`, { viewport: { width: 360, height: 720 } });
    await link(page, "Pricing").click();
    await caption(page).toMatch(/^Truncated to 8 of/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const light = await dots(page);
    expect(light.filter(({ x }) => x < 0 || x > 360)).toEqual([]);
    await page.emulateMedia({ colorScheme: "dark" });
    await soon(async () => (await dots(page))[0].colour).not.toBe(light[0].colour);
  });

  it("works behind a proxy that serves it under a path", async () => {
    const { url } = await serveCli();
    const proxy = createServer((incoming, outgoing) => {
      if (!incoming.url.startsWith("/wiki/")) return void outgoing.writeHead(404).end();
      const { method, headers } = incoming;
      const onward = request(url + incoming.url.slice("/wiki".length), { method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      );
      incoming.pipe(onward.on("error", () => outgoing.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close().closeAllConnections());
    const page = await open(`http://127.0.0.1:${proxy.address().port}/wiki/`);
    await link(page, "Pricing").click();
    await title(page).toEqual(["Pricing"]);
    expect(new URL(page.url()).pathname).toBe("/wiki/");
  });
});
