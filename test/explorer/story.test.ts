import { describe, expect, it } from "vitest";
import { tempFolder } from "../support/files.ts";
import { startGateway, startWithTiro } from "../support/gateway.ts";
import { button, CHROMIUM, link, PHONE, quotes, rows, soon, text, title, useBrowser } from "./browser.ts";
import { serveTeam, smallWiki, teamFolder } from "./wikis.ts";

const REPLAN = `---
attendees: [Ann Lee, Bob Ray]
---
Bob Ray: Travel is the largest part of the [[Budget]].

We agreed to freeze the [[Budget]] until June.

## Action items

- [ ] Ann Lee to send the [[Budget]] to Bob Ray.
`;

const FORMATTED = `Before:

| Item | Cost |
| --- | --- |
| [[Pond]] liner | \`a|b\` 40 |

3. Dig.
4. Fill, as [the guide](https://example.com/ponds) and [this](javascript:alert(1)) say.

\`\`\`html
<script>alert(1)</script>
  <b>indented</b>
\`\`\`

%%

\`\`\`
commented out
\`\`\`

%%
`;

const names = (page, list: string) => soon(() => rows(page, list).locator(".name").allTextContents());
const lines = (page, list: string) => soon(() => rows(page, list).locator(".line").allTextContents());

describe.skipIf(!CHROMIUM)("a wiki's story, in the explorer", { timeout: 60_000 }, () => {
  const open = useBrowser();
  const serve = () => serveTeam({ "meetings/2026-02-20 Replan.md": REPLAN, "Ideas.md": "Halve the [[Budget]]?" });

  it("goes from the home's busiest topic to its story, and on to an owner's open tasks", async () => {
    const page = await open((await serve()).url);
    await names(page, "Meetings").toEqual(["Review", "Replan", "Kickoff"]);
    await lines(page, "Meetings").toEqual([
      "Decision, inferredWe agreed to freeze the Budget until June.",
      "DecisionThe Budget grows by a tenth.",
    ]);
    const busiest = rows(page, "Topics").getByRole("link").first();
    for (const part of [busiest, link(page, "Review")]) expect((await part.boundingBox()).y).toBeLessThan(500);
    await busiest.press("Enter");

    await title(page).toEqual(["Budget"]);
    await soon(() => page.locator("section").evaluateAll((all) => all.map((one) => one.ariaLabel))).toEqual([
      "Decisions",
      "Timeline",
      "Where it came up",
      "Open tasks",
      "Who spoke on it",
      "Mentions",
      "Links",
    ]);
    await quotes(page, "Decisions").toEqual(["We agreed to freeze the Budget until June."]);
    await names(page, "Where it came up").toEqual(["Review", "Replan", "Kickoff"]);
    expect(await rows(page, "Open tasks").locator(".owners").allTextContents()).toEqual(["Ann Lee", "Bob Ray"]);
    await button(page, "More mentions").click();
    await soon(() => rows(page, "Mentions").last().innerText()).toMatch(/Halve the Budget.*undated/s);

    await rows(page, "Who spoke on it").getByRole("link", { name: "Bob Ray" }).click();
    await link(page, "Open as a list").click();
    await page.reload();
    await title(page).toEqual(["Open tasks: Bob Ray"]);
    // Not Ann's task, though that names him.
    await quotes(page, "Tasks").toEqual(["Bob Ray redraws the Budget."]);
  });

  it("marks inferred topics and their links, and not what was written", async () => {
    const minutes = (n: number) => `## Kiln vents\n\nAnn Lee: ${n} kiln vents came, within the [[Budget]].`;
    const { url } = await serveTeam({
      ...Object.fromEntries([1, 2, 3].map((n) => [`meetings/2026-04-0${n} Works.md`, minutes(n)])),
      "Cy Fox.md": '---\ntype: person\nspoke_on: "[[Budget]]"\n---\n',
    });
    const page = await open(url);
    const dashed = () =>
      page.locator("#graph").evaluate((graph) => graph._cyreg.cy.edges().map((edge) => edge.style("line-style")));
    await soon(() => page.locator(".chip.inferred").allTextContents()).toEqual(["Kiln vents"]);
    await link(page, "Kiln vents (inferred)").click();
    await soon(() => page.locator(".relation").allTextContents()).toContain("Ann Lee spoke on Kiln vents (inferred)");
    await soon(dashed).toContain("dashed");
    await page.goBack();
    await link(page, "Budget").click();
    await soon(() => page.locator(".relation").allTextContents()).toContain("Cy Fox spoke on Budget");
  });

  it("shows of each meeting the words that name a topic, or else the property that does", async () => {
    const { url } = await serveTeam({
      "meetings/2026-04-01 Long.md":
        "## [[Budget]]\n\nHello.\n\nCan you hear me?\n\nThe [[Budget]] is spent.\n\nA pity.",
      "meetings/2026-04-02 Short.md": '---\nproject: "[[Budget]]"\n---\nNothing new.',
    });
    const page = await open(url);
    await link(page, "Budget").click();
    await lines(page, "Where it came up").toEqual([
      "Propertyproject: Budget",
      "The Budget is spent.",
      "A pity.",
      expect.stringContaining("The Budget held"),
    ]);
  });

  it("shows Tiro's speakers, with or without a page, and its summaries' decisions", async () => {
    const wiki = smallWiki();
    wiki.note(7, Date.parse("2026-02-01"), [["Is the Budget enough? It is plenty.", "budget"]], ["Ann"]);
    wiki.diarize(7, 0, [
      ["Is the Budget enough?", "SPEAKER_0", "Ann"],
      ["It is plenty.", "SPEAKER_1", "Guest Gil"],
    ]);
    wiki.summarize(7, "## Decisions\n\n- The Budget stays.");
    const page = await open(
      `${(await startWithTiro({ rateLimit: 6000 }, { wiki })).url}/?ask=Is it enough, or plenty?`,
    );
    await button(page, "Read the whole wiki").click();
    await soon(() => page.locator(".turn strong").allTextContents()).toEqual(["Ann", "Guest Gil"]);
    await page.locator(".excerpt a").first().click();
    await soon(() => page.locator(".passage").allTextContents()).toContain("Guest Gil: It is plenty.");
    await page.getByRole("link", { name: "Home" }).click();
    await lines(page, "Meetings").toEqual(["DecisionThe Budget stays."]);
    await soon(() => page.getByRole("note").count()).toBe(0);
  });

  it("gives a digest of any period, on a phone", async () => {
    const page = await open((await serve()).url, PHONE);
    await link(page, "Digest").click();
    await title(page).toEqual(["Digest: 11 Feb 2026 to 12 Mar 2026"]);
    await names(page, "Meetings").toEqual(["Review", "Replan"]);
    await soon(() => page.locator(".bars .shown:enabled").count()).toBe(2);
    await page.getByLabel("From").fill("2026-02-01");
    await page.getByLabel("To", { exact: true }).fill("2026-02-28");
    await names(page, "Meetings").toEqual(["Replan"]);
    await button(page, "Earlier").press("Enter");
    await page.reload();
    await title(page).toEqual(["Digest: 1 Jan 2026 to 31 Jan 2026"]);
    await lines(page, "Meetings").toEqual([
      "DecisionThe Budget grows by a tenth.",
      "To doBob Ray redraws the Budget.Bob Ray",
    ]);
    expect(await page.locator("#panel").evaluate((panel) => panel.scrollWidth)).toBe(PHONE.viewport.width);
    await page.locator(".line").first().click();
    await text(page, ".passage[aria-current]").toContain("grows by a tenth");
  });

  it("says when a digest's days are the wrong way round, and shows the days that hold once both are erased", async () => {
    const page = await open(`${(await serve()).url}/?view=digest&since=2026-03-01&until=2026-01-01`);
    await text(page).toMatch(/“From” is later than “To”.*No meetings in those days\.$/s);
    const last = page.getByLabel("To", { exact: true });
    await page.getByLabel("From").press("Backspace");
    await title(page).toEqual(["Digest: up to 1 Jan 2026"]);
    await last.press("Backspace");
    await title(page).toEqual(["Digest: 11 Feb 2026 to 12 Mar 2026"]);
    await last.blur();
    await soon(() => last.inputValue()).toBe("2026-03-12");
  });

  it("shows a table, a numbered list, code and links as they were written, and still as text", async () => {
    const notes = [teamFolder({ "2026-04-02 Works.md": FORMATTED })];
    const page = await open((await startGateway({ notes })).url);
    await link(page, "Works").click();
    const all = (selector: string) => page.locator(`.text ${selector}`);
    await soon(async () => await all(".cells p").allInnerTexts()).toEqual(["Item", "Cost", "Pond liner", "a|b 40"]);
    expect(await all(".cells :is(a, code)").allTextContents()).toEqual(["Pond", "a|b"]);
    expect(await all("[data-number]").evaluateAll((items) => items.map((item) => item.dataset.number))).toEqual([
      "3.",
      "4.",
    ]);
    expect(await all("pre").allTextContents()).toEqual(["<script>alert(1)</script>\n  <b>indented</b>"]);
    expect(await all("a.web").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      "https://example.com/ponds",
    ]);
    expect(await all(":is(script, b)").count()).toBe(0);

    const list = "<ol start=7><li>Seed<ul><li>Grass</ul><li>Water</ol>";
    const others = tempFolder({ "Lawn.html": list, "Chores.txt": "a) Mow.\nb) Rake.\n" });
    const query = "{ workspace { notes { nodes { passages { nodes { layout { number } } } } } } }";
    const { nodes } = (await (await startGateway({ notes: [others] })).ask(query)).data.workspace.notes;
    const numbers = nodes.map(({ passages }) => passages.nodes.map(({ layout }) => layout?.number ?? "-").join(" "));
    expect(numbers.sort()).toEqual(["7. - 8.", "a) b)"]);

    const { ask } = await startGateway({ notes, wholeNotes: false });
    const { data } = await ask('{ workspace { passages(text: "liner") { nodes { layout { codeBelow } } } } }');
    expect(data.workspace.passages.nodes).toEqual([{ layout: null }]);
  });
});
