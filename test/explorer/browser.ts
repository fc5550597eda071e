// Chromium before the built command. Every tab fails its test on an outside request, a script error or a CSP violation.
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { serveCli } from "../support/cli.ts";
import { findProgram } from "../support/programs.ts";
import { KEY, startUpstream, type UpstreamOptions } from "../support/upstream.ts";

export const CHROMIUM = findProgram("Chromium");

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** One browser for the enclosing suite. The result opens a URL in a new tab. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  });
  afterAll(() => browser?.close());

  return async (url: string, options: BrowserContextOptions = {}) => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(20_000);
    const problems: string[] = [];
    await page.context().route(
      ({ origin, protocol }) => protocol.startsWith("http") && origin !== new URL(url).origin,
      (route) => {
        problems.push(`Outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("console", (message) => {
      // Chromium itself logs the 401 or the lost connection that some tests bring about.
      const isRefusal = /^Failed to load resource: .*(401|ERR_CONNECTION)/.test(message.text());
      if (["error", "warning"].includes(message.type()) && !isRefusal) problems.push(message.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** The command before an upstream of its own. It holds `KEY`, unless callers must bring theirs. */
export async function serveTiro(options?: UpstreamOptions, args: string[] = [], env = {}) {
  const upstream = await startUpstream(options);
  onTestFinished(upstream.close);
  const key = args.includes("--passthrough") ? {} : { TIRO_API_KEY: KEY };
  return { upstream, ...(await serveCli(args, { TIRO_API_URL: upstream.url, ...key, ...env })) };
}

/** Asserts on something that the page has yet to show. */
export const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000 });

export const title = (page: Page) => soon(() => page.locator("h1").allTextContents());
export const caption = (page: Page) => soon(() => page.locator("#caption").textContent());
export const alert = (page: Page) => soon(async () => (await page.getByRole("alert").allInnerTexts()).join());
export const rows = (page: Page, list: string) => page.getByRole("region", { name: list }).getByRole("listitem");
export const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first();

export async function submit(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** The pages on the canvas that are not faded, with where they are. Cytoscape keeps its instance on the container. */
export function dots(page: Page): Promise<{ label: string; x: number; y: number; colour: string }[]> {
  return page.locator("#graph").evaluate((graph) =>
    graph._cyreg.cy
      .nodes()
      .not(".faded")
      .map((node) => ({
        label: node.data("label"),
        colour: node.style("background-color"),
        ...node.renderedPosition(),
      })),
  );
}

export const labels = async (page: Page) => (await dots(page)).map(({ label }) => label).sort();

export async function clickDot(page: Page, name: string, modifiers: "Shift"[] = []) {
  await soon(() => labels(page)).toContain(name);
  const position = (await dots(page)).find(({ label }) => label === name);
  await page.locator("#graph").click({ position, modifiers });
}
