// Runs the configuration in docs/guides/hosting.md, changed only in its ports and its certificate's
// folder.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { listen } from "@minesweeper/local";
import { describe, expect, test, vi } from "vitest";
import { useBrowser } from "../../browser/browser.ts";
import { PASSWORD } from "../../support/players.ts";
import { launchServer, scratchFolder, start } from "../../support/process.ts";

const page = readFileSync("docs/guides/hosting.md", "utf8");
const blocksOf = (language) =>
  Array.from(page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs")), ([, code]) => code);
const [SITE, PREFIXED_LOCATION] = blocksOf("nginx");
const [UNIT, PREFIXED_SETTING] = blocksOf("ini");

const site = { url: "" };
const visit = useBrowser(site);

/** Starts the server as the unit would, and nginx before it. */
async function host(nginxSite, unit) {
  const folder = scratchFolder();
  const unused = await listen(createServer(), "127.0.0.1", 0);
  await unused.stop();
  const address = new URL(unused.url).host;
  site.url = `https://${address}`;

  const settings = unit
    .replace("https://club.example", site.url)
    .matchAll(/Environment=(\w+)=(.*)/g);
  const variables = Object.fromEntries(Array.from(settings, ([, name, value]) => [name, value]));
  const server = await launchServer({ ...variables, DATA_DIR: join(folder, "games") });

  const selfSigned = `req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem
    -subj /CN=club.example -addext subjectAltName=IP:127.0.0.1`;
  execFileSync("openssl", selfSigned.split(/\s+/), { cwd: folder, stdio: "pipe" });
  const local = nginxSite
    .replace("listen 443", `listen ${address}`)
    .replace("listen [::]:443 ssl;", "")
    .replaceAll("/etc/letsencrypt/live/club.example", folder)
    .replace("http://127.0.0.1:3000", server.url);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${join(folder, kind)};`,
  );
  // Run as root, nginx would look for a group that not every system has.
  const user = ["-un", "-gn"].map((flag) => String(execFileSync("id", [flag])).trim());
  writeFileSync(
    join(folder, "nginx.conf"),
    `user ${user.join(" ")}; daemon off; master_process off; pid nginx.pid; events {}
     http { access_log access.log; ${temporary.join(" ")} ${local} }`,
  );
  const nginx = start("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {});

  const ca = readFileSync(join(folder, "fullchain.pem"));
  const send = (target, { body, from = "127.0.0.1", headers } = {}) =>
    new Promise((resolve, reject) => {
      const options = { method: body ? "POST" : "GET", headers, ca, localAddress: from };
      request(new URL(target, site.url), options, async (response) => {
        resolve({ status: response.statusCode, ...response.headers, text: await text(response) });
      })
        .on("error", (error) => reject(new Error(`${error.message} ${nginx.output}`)))
        .end(JSON.stringify(body));
    });
  await vi.waitFor(() => send("/"), 30_000);
  return { send, accessLog: () => readFileSync(join(folder, "access.log"), "utf8") };
}

describe.for([
  ["at the root", "", SITE, UNIT],
  [
    "under a prefix",
    "/mines",
    SITE.replace(/location \/ \{.*?\}/s, () => PREFIXED_LOCATION),
    UNIT + PREFIXED_SETTING,
  ],
])("behind nginx, %s,", ([, prefix, nginxSite, unit]) => {
  test("wrong passwords lock out their own address alone, whatever it claims", async () => {
    const { send } = await host(nginxSite, unit);
    const credentials = { username: "ada", password: PASSWORD };
    expect((await send(`${prefix}/account`, { body: credentials })).status).toBe(201);
    const signIn = async (from, password) => {
      const headers = { "x-forwarded-for": "192.0.2.1" };
      const body = { ...credentials, password };
      return (await send(`${prefix}/session`, { body, from, headers })).status;
    };

    for (let guess = 0; guess < 10; guess++) expect(await signIn("127.0.0.2", "wrong")).toBe(401);
    expect(await signIn("127.0.0.2", PASSWORD)).toBe(429);
    expect(await signIn("127.0.0.3", PASSWORD)).toBe(201);
  });

  test("Location, Link and OpenAPI's servers lead back through it, and no id is logged", async () => {
    const { send, accessLog } = await host(nginxSite, unit);
    const created = await send(`${prefix}/game`, { body: { preset: "beginner" } });
    const { gameId } = JSON.parse(created.text);
    expect(JSON.parse((await send(created.location)).text).gameId).toBe(gameId);

    const size = {
      body: { rows: 2, cols: 2, mines: 1 },
      headers: { "content-type": "application/json" },
    };
    await Promise.all([send(`${prefix}/games`, size), send(`${prefix}/games`, size)]);
    const [, next] = /<(.+)>; rel="next"/.exec((await send(`${prefix}/games?limit=1`)).link);
    expect(JSON.parse((await send(next)).text)).toHaveLength(1);

    const { servers } = JSON.parse((await send(`${prefix}/openapi.json`)).text);
    const base = new URL(servers[0].url, `${site.url}${prefix}/openapi.json`).href;
    expect(base.replace(/\/$/, "")).toBe(site.url + prefix);
    expect((await send(`${prefix}/backup`)).status).toBe(404);
    expect(accessLog()).not.toContain(gameId);
  });

  test("the page's room hears through the socket who has come", async () => {
    const { send } = await host(nginxSite, unit);
    const { token } = JSON.parse((await send(`${prefix}/guest`, { body: {} })).text);
    const headers = { authorization: `Bearer ${token}` };
    const body = { mode: "race", preset: "beginner" };
    const { roomId, watchId } = JSON.parse((await send(`${prefix}/room`, { body, headers })).text);
    await visit(`${prefix}/#/room/${roomId}`, { ignoreHTTPSErrors: true });
    const members = async () => JSON.parse((await send(`${prefix}/watch/${watchId}`)).text).members;
    await expect.poll(members).toMatchObject([{ online: false }, { online: true }]);
  });

  test("the page plays a game, and /docs shows the reference", async () => {
    await host(nginxSite, unit);
    const player = await visit(prefix || "/", { ignoreHTTPSErrors: true });
    await player.click(4, 4);
    await player.gameId();
    await expect.poll(async () => (await player.rows())[4][4]).toMatch(/\d/);

    await player.page.goto(`${prefix}/docs/`);
    await player.page.locator('[data-path="/game"]').first().waitFor();
    expect(player.requests.filter((line) => !line.includes(` ${prefix}`))).toEqual([]);
  });
});

const hasSystemd = spawnSync("systemd-analyze", ["--version"]).status === 0;

test.runIf(hasSystemd)("systemd finds nothing wrong with the unit", () => {
  const file = join(scratchFolder(), "minesweeper.service");
  writeFileSync(file, UNIT);
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", file], { encoding: "utf8" });
  expect(stderr).not.toContain("minesweeper.service");
  expect(status).toBe(0);
});
