import { describe, expect, it, onTestFinished } from "vitest";
import { serveCli } from "../support/cli.ts";
import { startWithTiro } from "../support/gateway.ts";
import { ENTRA_API, startIssuer } from "../support/issuer.ts";
import { GUEST_KEY, KEY, OTHER_KEY } from "../support/upstream.ts";
import { alert, button, CHROMIUM, link, soon, submit, text, title, useBrowser } from "./browser.ts";

describe.skipIf(!CHROMIUM)("signing in to the explorer", { timeout: 60_000 }, () => {
  const open = useBrowser({ newTabs: true });

  it.each([
    { label: "Token", secret: "open-sesame-0123456789", access: { token: "open-sesame-0123456789" } },
    { label: "API key", secret: KEY, access: "passthrough" },
  ])("asks for the $label, and keeps it in memory only", async ({ label, secret, access }) => {
    const page = await open(`${(await startWithTiro({ access })).url}/?workspace=ws_main&page=p1`, {
      viewport: { width: 320, height: 600 },
    });
    const card = await page.getByRole("alert").boundingBox();
    const connect = await button(page, "Connect").boundingBox();
    expect(card.x).toBeGreaterThan(0);
    expect(card.x + card.width).toBeLessThan(320);
    expect(connect.x + connect.width).toBeLessThan(card.x + card.width);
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

  it("signs out, leads on from a key that reaches nothing, and clears the screen for a revoked one", async () => {
    const { url, upstream } = await startWithTiro({ access: "passthrough", freshSeconds: 1 });
    upstream.keys.set(GUEST_KEY, { reach: [] });
    const page = await open(url);
    await submit(page, "API key", GUEST_KEY);
    await text(page, "main").toContain("it reaches no workspace");
    await button(page, "Use another key").click();

    await submit(page, "API key", OTHER_KEY);
    await title(page).toEqual(["Other"]);
    for (const question of ["layoffs", "severance"]) await submit(page, "Search", question);
    await button(page, "Sign out").click();
    await alert(page).toContain("You have signed out");
    expect(page.url()).toBe(`${url}/`);
    await submit(page, "API key", KEY);
    await title(page).toEqual(["Main"]);
    await page.goBack();
    await soon(() => page.url()).toBe(`${url}/`);
    await title(page).toEqual(["Main"]);

    await link(page, "Roadmap 0").click();
    await text(page, ".live").toBe("Live");
    upstream.keys.delete(KEY);
    await alert(page).toContain("Your key no longer works");
    await page.goBack();
    expect(await page.locator("#graph, #panel, option").count()).toBe(0);
  });

  /** Opens a search in the explorer of a gateway whose issuer knows it as a client. */
  async function openUnderOidc(flags: string[], issuerOptions = {}) {
    const clients = [];
    const issuer = await startIssuer(clients, issuerOptions);
    onTestFinished(issuer.close);
    const { url } = await serveCli(["--oidc-issuer", issuer.url, "--oidc-client-id", "explorer", ...flags]);
    clients.push({
      client_id: "explorer",
      token_endpoint_auth_method: "none",
      grant_types: ["authorization_code", "refresh_token"],
      redirect_uris: [`${url}/`],
      post_logout_redirect_uris: [`${url}/`],
    });
    // The gateway's address is known only now, and the issuer reads its clients anew when it changes its key.
    await issuer.rotate();
    const page = await open(`${url}/?q=pricing`, {}, issuer.url, "https://fonts.googleapis.com");
    // The issuer's own pages name a font on the web.
    await page.route("https://fonts.googleapis.com/**", (route) => route.fulfill({ contentType: "text/css" }));
    await page.route(`${issuer.url}/favicon.ico`, (route) => route.fulfill());
    return { issuer, url, page };
  }

  async function logIn(page) {
    await page.locator("[name=login]").fill("ana");
    await page.locator("[name=password]").fill("any");
    await page.keyboard.press("Enter");
    await button(page, "Continue").click();
  }

  it("asks for the scopes of --oidc-scope, which the token has under another name", async () => {
    const { aud, scp, scope } = ENTRA_API;
    const flags = `--oidc-audience ${aud} --oidc-require scp=${scp} --oidc-scope ${scope} --oidc-scope openid`;
    const { issuer, page } = await openUnderOidc(flags.split(" "), { isLikeEntra: true });
    await button(page, "Sign in").click();
    await logIn(page);
    await title(page).toEqual(["Search: pricing"]);
    const asked = new URL(
      issuer.paths.find((path) => path.startsWith("/auth?")),
      issuer.url,
    ).searchParams;
    expect([asked.get("scope"), asked.get("resource")]).toEqual([`openid ${scope}`, null]);
  });

  it("signs in at the issuer, comes back to the address that it left, renews its token, and signs out", async () => {
    const flags = ["--oidc-audience", "https://wiki.example/", "--oidc-require", "scope=wiki"];
    const { issuer, url, page } = await openUnderOidc(flags);
    await button(page, "Sign in").click();
    await page.getByRole("link", { name: "Cancel" }).click();
    await alert(page).toContain("The issuer refused the sign-in");
    await button(page, "Sign in").click();
    await logIn(page);
    await title(page).toEqual(["Search: pricing"]);
    expect(page.url()).toBe(`${url}/?q=pricing`);
    expect(await page.evaluate(() => Object.values({ ...sessionStorage, ...localStorage }))).toEqual(["yes"]);

    // This issuer gives a refresh token only where it is asked for one in these words.
    await page.route(
      `${issuer.url}/auth?*`,
      (route) => {
        const asked = new URL(route.request().url());
        asked.searchParams.set("scope", `${asked.searchParams.get("scope")} offline_access`);
        return route.continue({ url: `${asked}&prompt=consent` });
      },
      { times: 1 },
    );
    await page.reload({ waitUntil: "commit" });
    await button(page, "Continue").click();
    await link(page, "Pricing").waitFor();
    issuer.paths.length = 0;
    await page.clock.setSystemTime(Date.now() + 580_000);
    await link(page, "Pricing").click();
    await title(page).toEqual(["Pricing"]);
    expect(issuer.paths).toContain("/token");

    await button(page, "Sign out").click();
    await button(page, "Yes, sign me out").click();
    await button(page, "Sign in").click();
    await soon(() => page.locator("[name=login]").count()).toBe(1);
  });
});
