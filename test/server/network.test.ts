// Loopback is never proxied, so these servers go by names under .test, which each launch resolves to loopback.

import { execFileSync } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runCli, serveCli } from "../support/cli.ts";
import { tempFolder } from "../support/files.ts";
import { codes, post, startWithTiro } from "../support/gateway.ts";
import { startIssuer } from "../support/issuer.ts";
import { KEY, startUpstream } from "../support/upstream.ts";
import { bearer, PAGE } from "./requests.ts";

const RESOLVER = `import dns from "node:dns";
  const { lookup } = dns;
  dns.lookup = (_, ...rest) => lookup("127.0.0.1", ...rest);`;

async function listen(server) {
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

function splice(socket, port) {
  const onward = connect(port, "127.0.0.1");
  socket
    .on("error", () => onward.destroy())
    .pipe(onward.on("error", () => socket.destroy()))
    .pipe(socket);
}

/** A forward proxy that wants a password. It goes to loopback, whatever host it is asked for. */
async function startProxy() {
  const seen: string[] = [];
  const admits = ({ headers }) => headers["proxy-authorization"] === `Basic ${btoa("me:p@ss")}`;
  const server = createServer((incoming, response) => {
    const { host, port, pathname, search } = new URL(incoming.url);
    seen.push(`GET ${host}`);
    if (!admits(incoming)) return response.writeHead(407).end();
    request({ host: "127.0.0.1", port, path: pathname + search, headers: incoming.headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end();
  }).on("connect", (incoming, socket) => {
    seen.push(`CONNECT ${incoming.url}`);
    if (!admits(incoming)) return socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(socket, incoming.url.split(":")[1]);
  });
  const address = `127.0.0.1:${await listen(server)}`;
  return { address, url: `http://me:p%40ss@${address}`, seen };
}

/** Puts TLS in front of `url` as `name`, and gives the environment in which the command finds and trusts it. */
async function behindTls(url: string, name: string) {
  const folder = tempFolder({ "resolver.mjs": RESOLVER });
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -addext subjectAltName=DNS:${name}`;
  execFileSync("openssl", [...options.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const pair = { key: readFileSync(key), cert: readFileSync(cert) };
  const port = await listen(createTlsServer(pair, (socket) => splice(socket, new URL(url).port)));
  const env = { NODE_EXTRA_CA_CERTS: cert, NODE_OPTIONS: `--import=${pathToFileURL(join(folder, "resolver.mjs"))}` };
  return { host: `${name}:${port}`, env };
}

describe("a proxy", () => {
  async function start() {
    const [upstream, proxy] = await Promise.all([startUpstream(), startProxy()]);
    onTestFinished(upstream.close);
    const { host, env } = await behindTls(upstream.url, "api.tiro.test");
    const query = async (more: object) => {
      const all = { ...env, TIRO_API_KEY: KEY, TIRO_API_URL: `https://${host}`, ...more };
      const { stdout, stderr } = await runCli(["query", PAGE], all);
      expect(stdout + stderr).not.toMatch(/p@ss|p%40ss/);
      return JSON.parse(stdout);
    };
    return { upstream, proxy, host, query };
  }

  test.each(["HTTPS_PROXY", "https_proxy"])("in %s tunnels calls to Tiro", async (name) => {
    const { proxy, host, query } = await start();
    expect(codes(await query({ [name]: proxy.url.replace("http://", name === "https_proxy" ? "" : "$&") }))).toEqual(
      [],
    );
    expect(new Set(proxy.seen)).toEqual(new Set([`CONNECT ${host}`]));
  });

  test("in HTTP_PROXY forwards plain HTTP", async () => {
    const { upstream, proxy, query } = await start();
    const host = `api.tiro.test:${new URL(upstream.url).port}`;
    expect(codes(await query({ HTTP_PROXY: proxy.url, TIRO_API_URL: `http://${host}` }))).toEqual([]);
    expect(proxy.seen).toEqual(upstream.calls.map(() => `GET ${host}`));
  });

  test("is not used for NO_PROXY, and for loopback", async () => {
    const { upstream, proxy, query } = await start();
    const proxies = { HTTPS_PROXY: proxy.url, HTTP_PROXY: proxy.url };
    expect(codes(await query({ ...proxies, NO_PROXY: "other.test, .tiro.test" }))).toEqual([]);
    expect(codes(await query({ ...proxies, TIRO_API_URL: upstream.url }))).toEqual([]);
    expect(proxy.seen).toEqual([]);
  });

  test("that does not speak HTTP is ignored, with a warning only where it would have applied", async () => {
    const upstream = await startUpstream();
    onTestFinished(upstream.close);
    const { host, env } = await behindTls(upstream.url, "api.tiro.test");
    const socks = `socks5://me:s3cret@${(await startProxy()).address}`;
    for (const [more, warns] of [
      [{ HTTPS_PROXY: socks }, true],
      [{ HTTP_PROXY: socks }, false],
      [{ HTTPS_PROXY: socks, NO_PROXY: "*" }, false],
      [{ HTTPS_PROXY: socks, NO_PROXY: "other.test, .tiro.test" }, false],
      [{ HTTP_PROXY: socks, TIRO_API_URL: upstream.url }, false],
    ]) {
      const all = { ...env, TIRO_API_KEY: KEY, TIRO_API_URL: `https://${host}`, ...more };
      const { stdout, stderr } = await runCli(["query", PAGE], all);
      expect([codes(JSON.parse(stdout)), /_PROXY .* called directly/.test(stderr)]).toEqual([[], warns]);
      expect(stderr).not.toContain("s3cret");
    }
  }, 60_000);

  test("that refuses is named as the cause", async () => {
    const { proxy, query } = await start();
    const { errors } = await query({ HTTPS_PROXY: proxy.address });
    expect(errors[0].message).toBe("The proxy refused the connection to Tiro, with HTTP 407.");
  });

  test("also leads to the issuer", async () => {
    const [issuer, proxy] = await Promise.all([startIssuer(), startProxy()]);
    onTestFinished(issuer.close);
    const discovery = createServer((_, response) =>
      response.end(JSON.stringify({ issuer: `https://${host}`, jwks_uri: `${issuer.url}/jwks` })),
    );
    const { host, env } = await behindTls(`http://127.0.0.1:${await listen(discovery)}`, "id.acme.test");
    const flags = ["--oidc-issuer", `https://${host}`, "--oidc-audience", "wiki"];
    const { url } = await serveCli(flags, { ...env, HTTPS_PROXY: proxy.url });
    const token = await issuer.sign({ iss: `https://${host}`, aud: "wiki" });
    expect((await post(url, { query: "{ __typename }" }, bearer(token))).status).toBe(200);
    expect(proxy.seen).toEqual([`CONNECT ${host}`]);
  });

  test("is an option of the library, which reads no variable", async () => {
    const [upstream, proxy] = await Promise.all([startUpstream(), startProxy()]);
    const lookup = dns.lookup;
    const resolver = vi.spyOn(dns, "lookup").mockImplementation((_, ...rest) => lookup("127.0.0.1", ...rest));
    vi.stubEnv("HTTP_PROXY", proxy.url).stubEnv("NO_PROXY", "*");
    onTestFinished(() => void [upstream.close(), resolver.mockRestore(), vi.unstubAllEnvs()]);
    const apiUrl = upstream.url.replace("127.0.0.1", "api.tiro.test");
    expect([codes(await (await startWithTiro({ apiUrl })).ask(PAGE)), proxy.seen]).toEqual([[], []]);
    expect(codes(await (await startWithTiro({ apiUrl, proxy: { http: proxy.url } })).ask(PAGE))).toEqual([]);
    expect(proxy.seen).not.toEqual([]);
  });
});

describe("a gzipped reply", () => {
  async function askWith(encode: (body: object) => Buffer) {
    const { ask, upstream } = await startWithTiro();
    upstream.intercept = (_, { status, body }, response) => {
      expect(response.req.headers["accept-encoding"]).toBe("gzip");
      response.writeHead(status, { "content-encoding": "gzip" }).end(encode(body));
      return true;
    };
    return ask(PAGE);
  }

  test("is asked for and read", async () => {
    const { data } = await (await startWithTiro()).ask(PAGE);
    expect(await askWith((body) => gzipSync(JSON.stringify(body)))).toMatchObject({ data });
  });

  test("may not expand past the limit on a reply", async () => {
    const { errors } = await askWith((body) => gzipSync(JSON.stringify(body) + " ".repeat(17 * 2 ** 20)));
    expect(errors[0]).toMatchObject({
      extensions: { code: "UPSTREAM_CONTRACT" },
      message: expect.stringMatching(/16 MB/),
    });
  });

  test("that is cut short is an outage", async () => {
    const result = await askWith((body) => gzipSync(JSON.stringify(body)).subarray(0, 30));
    expect(codes(result)).toEqual(["UPSTREAM_UNAVAILABLE at workspace"]);
  });
});
