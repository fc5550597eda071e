// Chromium before a gateway. Every tab fails its test on an outside request, a script error or a CSP violation.
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findProgram } from "../support/programs.ts";

export const CHROMIUM = findProgram("Chromium");

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Each new window would draw its address bar's pop-ups and keep a renderer in reserve, though no test uses them. */
const NEEDLESS_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess";
const DESKTOP = { width: 1280, height: 720 };

let disabledByPlaywright: string | undefined;

/** Chromium heeds only the last `--disable-features`, so a first launch finds out what Playwright has in its own. */
async function launch() {
  if (!disabledByPlaywright) {
    await using first = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
    const { commandLine } = await (await first.newBrowserCDPSession()).send("SystemInfo.getInfo");
    [disabledByPlaywright] = /--disable-features=\S+/.exec(commandLine);
  }
  const args = [...FLAGS, `${disabledByPlaywright},${NEEDLESS_FEATURES}`];
  return chromium.launch({ executablePath: CHROMIUM, args });
}

/**
 * One browser for the enclosing suite. The result opens a URL in a tab. A new tab costs more than most tests do, so the
 * next test takes it over, unless the suite asks for `newTabs`. Each gateway has its own origin, and so its own storage.
 */
export function useBrowser({ newTabs = false } = {}) {
  let browser: Browser;
  const idle: Page[] = [];
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  return async (
    url: string,
    { viewport = DESKTOP, reducedMotion = "reduce" }: Pick<BrowserContextOptions, "viewport" | "reducedMotion"> = {},
    ...otherOrigins: string[]
  ) => {
    const page = idle.pop() ?? (await browser.newPage());
    await page.emulateMedia({ reducedMotion, colorScheme: "light" });
    await page.setViewportSize(viewport);
    page.setDefaultTimeout(20_000);
    const problems: string[] = [];
    // Not `route`, under which Chromium sends `Cache-Control: no-cache` and the gateway would cache nothing.
    page.context().on("request", (request) => {
      const { origin, protocol } = new URL(request.url());
      const isOutside = protocol.startsWith("http") && ![new URL(url).origin, ...otherOrigins].includes(origin);
      if (isOutside) problems.push(`Outside request: ${request.url()}`);
    });
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("console", (message) => {
      // Chromium itself logs the 401 or the lost connection that some tests bring about.
      const isRefusal = /^Failed to load resource: .*(40[13]|ERR_CONNECTION|ERR_INCOMPLETE|ERR_EMPTY|ERR_SOCKET)/.test(
        message.text(),
      );
      if (["error", "warning"].includes(message.type()) && !isRefusal) problems.push(message.text());
    });
    onTestFinished(async () => {
      if (newTabs) await page.close();
      else idle.push(await cleared(page));
      expect(problems).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

async function cleared(page: Page) {
  await page.mouse.move(0, 0);
  await page.goto("about:blank");
  page.context().removeAllListeners("request");
  for (const event of ["request", "pageerror", "console"]) page.removeAllListeners(event);
  return page;
}

/** Asserts on something that the page has yet to show. */
export const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000 });

export const title = (page: Page) => soon(() => page.locator("h1").allTextContents());
export const caption = (page: Page) => soon(() => page.locator("#caption").textContent());
export const alert = (page: Page) => soon(async () => (await page.getByRole("alert").allInnerTexts()).join());
export const rows = (page: Page, list: string) => page.getByRole("region", { name: list }).getByRole("listitem");
/** Not a quote's, since the note that a page is has the page's name. */
export const link = (page: Page, name: string) =>
  page.getByRole("link", { name, exact: true }).and(page.locator(":not(.quote a)")).first();
export const source = (page: Page, name: string) => page.locator(".quote").getByRole("link", { name, exact: true });

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
export const text = (page: Page, selector = "#panel") => soon(() => page.locator(selector).innerText());
export const quotes = (page: Page, list: string) =>
  soon(() => rows(page, list).locator("blockquote").allTextContents());
export const focused = (page: Page) => soon(() => page.evaluate(() => document.activeElement.textContent));
export const PHONE = { viewport: { width: 390, height: 760 } };

export async function submit(page: Page, label: string, typed: string) {
  await page.getByLabel(label, { exact: true }).fill(typed);
  await page.keyboard.press("Enter");
}

/** The pages and groups on the canvas, with where they are. Cytoscape keeps its instance on the container. */
export function dots(page: Page) {
  return page.locator("#graph").evaluate((graph) =>
    graph._cyreg.cy.nodes().map((node) => ({
      label: node.data("label"),
      colour: node.style("background-color"),
      ...node.renderedPosition(),
      box: node.renderedBoundingBox(),
    })),
  );
}

export const labels = async (page: Page) => (await dots(page)).map(({ label }) => label).sort();

/** The names that lie partly outside the canvas, or are drawn below ten pixels. */
export async function illegible(page: Page) {
  const { width, height, zoom } = await page
    .locator("#graph")
    .evaluate((graph) => ({ width: graph.clientWidth, height: graph.clientHeight, zoom: graph._cyreg.cy.zoom() }));
  return (await dots(page))
    .filter(({ box }) => 13 * zoom < 10 || box.x1 < 0 || box.y1 < 0 || box.x2 > width || box.y2 > height)
    .map(({ label }) => label);
}

export async function clickDot(page: Page, name: string, modifiers: "Shift"[] = []) {
  await soon(() => labels(page)).toContain(name);
  const { x, y } = (await dots(page)).find(({ label }) => label === name);
  await page.locator("#graph").click({ position: { x, y }, modifiers });
}
