import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempFolder, writeFiles } from "../support/files.ts";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import {
  button,
  CHROMIUM,
  caption,
  clickDot,
  dots,
  focused,
  labels,
  link,
  quotes,
  rows,
  soon,
  source,
  submit,
  text,
  title,
  useBrowser,
} from "./browser.ts";
import { serveTeam, smallWiki, teamFolder } from "./wikis.ts";

const PLANNED = "Ann Lee: The Budget was planned too tightly.";
const HELD = "Ann Lee: The Budget held, as the plans said.";
const TRIM = "Bob Ray: I can trim the spending on travel.";

describe.skipIf(!CHROMIUM)("what was said, in the explorer", { timeout: 60_000 }, () => {
  const open = useBrowser();

  it("opens on clusters, trends, activity and meetings, and opens a cluster from the graph", async () => {
    const page = await open((await serveTeam()).url);
    await soon(() => rows(page, "Meetings").locator(".name").allTextContents()).toEqual(["Review", "Kickoff"]);
    await soon(() => rows(page, "Trending").allTextContents()).toContain("Budget1 note, up from 0");
    await button(page, /^Week of 5 Jan 2026/).click();
    await soon(() => rows(page, "Meetings").locator(".name").allTextContents()).toEqual(["Kickoff"]);
    await page.goBack();
    await caption(page).toBe("2 clusters");
    const { box } = (await dots(page)).find(({ label }) => label.endsWith("2 pages"));
    await page.locator("#graph").click({ position: { x: box.x1 + 20, y: box.y1 + 20 } });
    await soon(() => labels(page)).toEqual(["Garden", "Pond"]);
    await page.reload();
    await soon(async () => (await rows(page, "Pages").getByRole("link").allTextContents()).sort()).toEqual([
      "Garden",
      "Pond",
    ]);
    await clickDot(page, "Pond");
    await title(page).toEqual(["Pond"]);
  });

  it("searches with the words marked, and filters by kind, speaker and dates", async () => {
    const page = await open((await serveTeam()).url);
    await submit(page, "Search", "  ");
    await text(page).toContain("Nothing to search for");
    expect(await page.getByLabel("Search", { exact: true }).inputValue()).toBe("  ");
    expect(await button(page, "Try again").count()).toBe(0);
    await submit(page, "Search", "plán");
    await soon(async () => (await page.locator(".quote mark").allTextContents()).sort()).toEqual(["planned", "plans"]);

    await submit(page, "Search", "budget");
    await soon(() => rows(page, "Pages").getByRole("link").allTextContents()).toEqual(["Budget"]);
    await button(page, "Decisions").click();
    await quotes(page, "What was said").toEqual(["The Budget grows by a tenth."]);
    await button(page, "Open tasks").click();
    await quotes(page, "What was said").toEqual(["Bob Ray redraws the Budget."]);
    await button(page, "Open tasks").click();
    await page.getByLabel("Speaker").selectOption({ label: "Ann Lee" });
    await page.getByLabel("To", { exact: true }).fill("2026-01-10");
    await quotes(page, "What was said").toEqual([PLANNED]);
    await page.reload();
    await quotes(page, "What was said").toEqual([PLANNED]);
    await page.getByLabel("To", { exact: true }).fill("");
    await page.getByLabel("From").fill("2026-01-11");
    await quotes(page, "What was said").toEqual([HELD]);
    await page.getByLabel("From").press("Backspace");
    await quotes(page, "What was said").toHaveLength(2);

    await page.goto(`${page.url()}&since=2026-02-30`);
    await text(page).toContain("This address has “2026-02-30” where a day belongs");
    await link(page, "Leave the days out").click();
    await quotes(page, "What was said").toHaveLength(2);
  });

  it("gives a page a timeline, decisions, open tasks and people, and a person's last words first", async () => {
    const page = await open(`${(await serveTeam()).url}/?q=budget`);
    await link(page, "Budget").click();
    await quotes(page, "Decisions").toEqual(["The Budget grows by a tenth."]);
    await quotes(page, "Open tasks").toEqual(["Bob Ray redraws the Budget."]);
    await soon(async () => (await rows(page, "Who spoke on it").getByRole("link").allTextContents()).sort()).toEqual([
      "Ann Lee",
      "Bob Ray",
    ]);
    await button(page, /^Week of 9 Mar 2026: 1 note/).press("Enter");
    await quotes(page, "Mentions").toEqual([HELD]);
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Enter");
    await quotes(page, "Mentions").toContain(TRIM);
    // Of the five in all.
    await soon(() => page.getByRole("heading", { name: /^Mentions/ }).textContent()).toBe("Mentions 4");

    await link(page, "Ann Lee").click();
    await quotes(page, "What they said").toEqual([HELD, PLANNED]);
    await soon(() => rows(page, "Mentions").locator("blockquote").first().textContent()).toBe(HELD);
  });

  it("leads from a quote to its place in the note, with participants, headings, speakers and pages as links", async () => {
    const filler = Array.from({ length: 250 }, (_, n) => `Remark ${n}.`).join("\n\n");
    const page = await open(
      `${(await serveTeam({ "2026-02-01 Long.md": `${filler}\n\nA <b>needle</b> & more.` })).url}/?q=travel`,
    );
    await source(page, "Kickoff › Money").click();
    await focused(page).toContain(TRIM);
    expect(await page.getByRole("list", { name: "Participants" }).getByRole("link").allTextContents()).toEqual([
      "Ann Lee",
      "Bob Ray",
    ]);
    expect(await page.locator(".text :is(h2, h3)").allTextContents()).toEqual(["Money", "Decisions", "Action items"]);
    expect(await page.locator(".speaker").allTextContents()).toEqual(["Ann Lee:", "Bob Ray:"]);
    expect(await page.locator(".text .badge").allTextContents()).toEqual(["Decision", "To do", "Done"]);
    await page.locator("[aria-current]").getByRole("link", { name: "Budget" }).click();
    await title(page).toEqual(["Budget"]);

    await submit(page, "Search", "needle");
    const quote = await page.locator(".quote mark", { hasText: "needle" }).boundingBox();
    await page.mouse.click(quote.x + 5, quote.y + 5);
    await focused(page).toContain("needle");
    for (const part of ["h1", "#panel time", ".passage[aria-current] mark"]) {
      const { y } = await page.locator(part).boundingBox();
      expect(y > 50 && y < 720, part).toBe(true);
    }
  });

  it("shows a list's nesting, and a speaker's name beside their initials or handle", async () => {
    const minutes = [
      "## Attendees\n- Ann Lee (AL)\n- Cara Voss @cv2024",
      "## Talk\n- Fences\n  - AL: The hedge is enough.",
      "@cv2024: Agreed.",
      "[10:02 AM] AL: Good.",
      "Cara - Fine.",
      "That was all.",
    ].join("\n\n");
    const page = await open(`${(await serveTeam({ "2026-02-01 Yard.md": minutes })).url}/?q=hedge`);
    await source(page, "Ann Lee · Yard › Talk").click();
    await focused(page).toContain("AL (Ann Lee): The hedge is enough.");
    const written = ["AL (Ann Lee):", "@cv2024 (Cara Voss):", "[10:02 AM] AL (Ann Lee):", "Cara -"];
    expect(await page.locator(".speaker").allTextContents()).toEqual(written);
    const leftOf = async (words) => (await page.locator(".passage p", { hasText: words }).boundingBox()).x;
    const [plain, outer, inner] = await Promise.all(["That was all", "Fences", "hedge"].map(leftOf));
    expect([plain < outer, outer < inner]).toEqual([true, true]);
  });

  it("follows files that are edited, added and deleted, and does not move what is being read", async () => {
    const remarks = Array.from({ length: 80 }, (_, n) => `Remark ${n} on the [[Pond]].`).join("\n\n");
    const { url, folder } = await serveTeam({ "2026-04-01 Long.md": remarks });
    const page = await open(url);
    await text(page).toContain("5 pages");
    writeFiles(folder, { "Shed.md": "By the [[Pond]].", "Gate.md": "By the [[Pond]]." });
    await text(page).toContain("7 pages");
    await soon(() => labels(page)).toContain("Shed");

    await link(page, "Long").click();
    const read = page.getByText("Remark 50 on");
    await read.scrollIntoViewIfNeeded();
    const before = await read.boundingBox();
    writeFiles(folder, { "2026-04-01 Long.md": `A new opening.\n\nAnd another.\n\n${remarks}` });
    rmSync(join(folder, "Shed.md"));
    await text(page).toContain("And another.");
    expect((await read.boundingBox()).y).toBeCloseTo(before.y, -1);
    await page.goBack();
    await text(page).toContain("6 pages");
    await soon(() => labels(page)).not.toContain("Shed");
  });

  it("offers the new note when the one that is being read is renamed", async () => {
    const { url, folder } = await serveTeam();
    const page = await open(`${url}/?q=travel`);
    await source(page, "Kickoff › Money").click();
    await focused(page).toContain(TRIM);
    renameSync(join(folder, "meetings/2026-01-10 Kickoff.md"), join(folder, "meetings/2026-01-10 Start.md"));
    await link(page, "meetings/2026-01-10 Start.md").click();
    await text(page).toContain(TRIM);
  });

  it("answers a question as conversation, in one wiki or all, with caveats in words and exact search a click away", async () => {
    const other = tempFolder({ "2026-05-02 Trip.md": "Cara Voss: Travel by train is cheaper." }, "Club");
    const { url } = await startGateway({ notes: [teamFolder(), other] });
    const page = await open(url);
    await submit(page, "Search", "Who can trim the travel of zeppelins?");
    const excerpt = page.locator(".excerpt").first();
    await soon(() => excerpt.locator(".source > *").allTextContents()).toEqual(["Kickoff › Money", "10 Jan 2026"]);
    const turn = excerpt.locator(".turn", { hasText: "trim" });
    expect(await turn.locator("> *").allTextContents()).toEqual(["Bob Ray", "I can trim the spending on travel."]);
    expect(await turn.locator("mark").allTextContents()).toEqual(["trim", "travel"]);
    expect(await page.getByRole("note").innerText()).toContain('No passage has "zeppelins"');

    await submit(page, "Search", "Is the train cheaper?");
    await text(page).toContain("Not searched: 1 other wiki of yours.");
    await link(page, "Ask all wikis").click();
    await source(page, "Club · Trip").press("Enter");
    await soon(() => page.locator(".passage mark").allTextContents()).toEqual(["train", "cheaper"]);
    expect(await page.locator("option:checked").textContent()).toBe("Club");

    await page.goBack();
    await submit(page, "Search", "trim travel");
    await link(page, "Exact search").click();
    await quotes(page, "What was said").toEqual([TRIM]);
    await button(page, "Decisions").waitFor();
  });

  it("clears the graph of a page that is deleted", async () => {
    const { url, folder } = await serveTeam({ "Shed.md": "By the [[Pond]]." });
    const page = await open(url);
    await submit(page, "Search", "shed");
    await rows(page, "Pages").getByRole("link", { name: "Shed" }).click();
    await caption(page).toBe("1 linked page");
    rmSync(join(folder, "Shed.md"));
    await soon(() => labels(page)).toEqual([]);
  });

  it("offers no sync under --sync off", async () => {
    const page = await open((await startWithTiro({ sync: "off" }, { wiki: smallWiki() })).url);
    await text(page).toContain("Syncing is switched off");
    expect(await button(page, "Read the whole wiki").count()).toBe(0);
  });

  it("shows a new mention on Tiro with no reload, and keeps the others and the zoom", async () => {
    const { url, upstream } = await startWithTiro({ freshSeconds: 1 });
    const page = await open(`${url}/?page=p0`);
    await quotes(page, "Mentions").toHaveLength(3);
    const held = await rows(page, "Mentions").locator("blockquote").allTextContents();
    await caption(page).toContain("linked pages");
    await button(page, "Zoom in").click();
    const before = await dots(page);
    upstream.wiki.mention("p0", "Fresh news.");
    upstream.wiki.touch("p0");
    await quotes(page, "Mentions").toEqual(["Fresh news.", ...held]);
    expect(await dots(page)).toEqual(before);
  });

  it.each([10, 0])(
    "under --fresh %s, syncs Tiro only when asked, shows the progress, and then reads its notes",
    async (fresh) => {
      const wiki = smallWiki();
      wiki.note(7, Date.parse("2026-02-01"), [["Good morning."], ["Ann raised the Budget.", "ann", "budget"]], ["Ann"]);
      const { url, upstream } = await startWithTiro({ rateLimit: 6000, freshSeconds: fresh }, { wiki });
      const page = await open(url);
      await link(page, "Ann").click();
      await source(page, "Note 7").click();
      await text(page).toContain("Reading a note needs the whole wiki");
      await submit(page, "Search", "budget");
      await link(page, "Budget").waitFor();
      await page.getByRole("link", { name: "Home" }).click();
      await title(page).toEqual(["Main"]);
      expect(upstream.takeRoutes().filter((route) => /^notes|^pages\/(zed|island|twin)/.test(route))).toEqual([]);

      let release: () => void;
      const held = new Promise<void>((resolve) => {
        release = resolve;
      });
      upstream.intercept = ({ route }) => route === "pages/twin1" && held;
      await button(page, "Read the whole wiki").click();
      await text(page).toMatch(/Reading the whole wiki from Tiro.*\d of 7 pages read/s);
      await soon(() => upstream.calls.map(({ route }) => route)).toContain("pages/twin1");
      await page.reload();
      await text(page).toContain("Reading the whole wiki from Tiro");
      await link(page, "Zed").click();
      await caption(page).toBe("2 linked pages");
      release();
      await page.goBack();
      await link(page, "Sync 7").click();
      await soon(() => page.locator(".passage").allTextContents()).toEqual(["Good morning.", "Ann raised the Budget."]);
      expect(await page.locator("#panel").innerText()).not.toContain("Only the paragraphs");
      expect(await link(page, "Open in Tiro").getAttribute("href")).toMatch(/^https:/);

      await submit(page, "Search", '"Zed"');
      await rows(page, "Pages").getByRole("link", { name: "Zed" }).waitFor();
      await submit(page, "Search", "morning");
      await quotes(page, "What was said").toEqual(["Good morning."]);
      expect(await page.getByRole("group", { name: "Filters" }).innerText()).not.toMatch(/Decisions|tasks|speaker/);
    },
  );
});
