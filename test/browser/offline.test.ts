import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { chromium } from "playwright-core";
import { afterEach, beforeEach, expect, test } from "vitest";
import { newAccount, PASSWORD } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { DESKTOP, findChromium } from "./browser.ts";
import { covered, playerAt } from "./player.ts";

const server = useServer();
const faults = [];
let site;
let profile;
let browser;

beforeEach(async () => {
  profile = await mkdtemp(join(tmpdir(), "minesweeper-profile-"));
  site = stoppableSite();
  await site.start();
});

afterEach(async () => {
  await browser.close();
  await site.stop();
  await rm(profile, { recursive: true });
  expect(faults.splice(0)).toEqual([]);
});

/** A server under the prefix `/mines/`, which can stop and come back at the same address. */
function stoppableSite() {
  let running;
  let port = 0;
  const proxy = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const path = url.slice("/mines".length).replace(site.mark, "");
    const body = method === "GET" ? undefined : await buffer(incoming);
    const { authorization = "", "content-type": type = "" } = headers;
    const sent = Object.entries({ authorization, "content-type": type }).filter(([, one]) => one);
    try {
      const answer = await fetch(running.url + path, { method, body, headers: sent });
      const text = (await answer.text()).replace(/-\w{8}(?=\.js)/g, `$&${site.mark}`);
      const passed = { "content-type": answer.headers.get("content-type") ?? "" };
      const policy = answer.headers.get("content-security-policy");
      if (policy) passed["content-security-policy"] = withHashOf(text, policy);
      // The service worker's name for its copy is the one 44-letter hash in it.
      outgoing
        .writeHead(answer.status, passed)
        .end(text.replace(/(?<=")[\w+/]{43}=/, `$&${site.mark}`));
    } catch {
      outgoing.destroy();
    }
  });
  const site = {
    /** It is added to the names of all parts, which makes them those of another release. */
    mark: "",
    async start() {
      running = await server.another();
      await once(proxy.listen(port, "127.0.0.1"), "listening");
      ({ port } = proxy.address());
      site.url = `http://127.0.0.1:${port}/mines/`;
    },
    async stop() {
      if (!proxy.listening) return;
      proxy.close().closeAllConnections();
      await running.stop();
    },
  };
  return site;
}

function withHashOf(html, policy) {
  const [, script = ""] = /<script type="module">(.*)<\/script>/s.exec(html) ?? [];
  const hash = createHash("sha256").update(script).digest("base64");
  return policy.replace(/(?<=script-src 'sha256-)[^']+/, hash);
}

/** Closes the browser if it is open, and starts it with the profile that it had. */
async function restartBrowser(hash = "") {
  await browser?.close();
  const options = { ...DESKTOP, executablePath: findChromium(), args: ["--disable-gpu"] };
  browser = await chromium.launchPersistentContext(profile, options);
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  await page.goto(site.url + hash);
  await page.locator("main > :not(.loading)").first().waitFor();
  return playerAt(page);
}

const isKept = ({ page }) => page.evaluate(() => !!navigator.serviceWorker.controller);

const savedGame = async ({ page, gameId }) =>
  page.evaluate(
    (id) => JSON.parse(localStorage[`minesweeper.localGame.${id}`]).game,
    await gameId(),
  );

/** Opens safe cells until only this many are covered. */
async function clear(player, layout, leaving) {
  for (;;) {
    const left = (await player.rows()).flatMap((row, y) =>
      [...row].flatMap((symbol, x) => (symbol === "." && layout[y][x] !== "*" ? { x, y } : [])),
    );
    if (left.length <= leaving) return;
    const { x, y } = await player.centreOf(left[0].x, left[0].y);
    await player.page.mouse.click(x, y);
  }
}

test("an expert game is won with the server stopped, across a restart of the browser, and uploaded once", async () => {
  const account = await newAccount(server);
  let player = await restartBrowser("#/account");
  await player.submit({ Username: account.username, Password: PASSWORD });
  await player.sees("Statistics");
  await expect.poll(() => isKept(player)).toBe(true);
  await site.stop();

  player = await restartBrowser();
  await player.choose("Expert");
  await player.waitOutDoubleClick();
  await player.click(15, 8);
  await player.sees(/on this device.*You are offline.*do not rank/s);
  await player.seesCell(15, 8, "empty");
  const { layout } = await savedGame(player);
  await clear(player, layout, 150);
  const halfway = await player.rows();

  player = await restartBrowser();
  await player.seesRows(halfway);
  await clear(player, layout, 0);
  await player.sees(/Cleared!.*not ranked: it was played on this device/s);
  const { elapsedMs } = await savedGame(player);
  const time = `${(elapsedMs / 1000).toFixed(2)} s`;
  await player.sees(time);
  await player.button("Replay").click();
  await player.page.getByRole("slider").waitFor();
  const replay = player.page.url();
  await player.follow("Games");
  await player.sees(/On this device.*Not uploaded yet/s);

  // Both tabs have it to send.
  const second = playerAt(await browser.newPage());
  await second.page.goto(`${site.url}#/games`);
  await second.sees("Not uploaded yet");
  await site.start();
  for (const tab of [player, second]) {
    await tab.seesNo("On this device");
    await tab.sees(`Won in ${time}`);
    expect(await tab.tableRows()).toHaveLength(1);
  }
  expect((await account.get("/me/games")).body.games).toMatchObject([
    { kind: "imported", status: "won", elapsedMs, gameConfig: { width: 30, mines: 99 } },
  ]);
  await player.page.goto(replay);
  await player.page.getByRole("slider").waitFor();
}, 240_000);

test("the page can be installed, and a new release replaces the kept one without losing a game", async () => {
  let player = await restartBrowser();
  await expect.poll(() => isKept(player)).toBe(true);
  const devTools = await browser.newCDPSession(player.page);
  expect(await devTools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  expect((await devTools.send("Page.getAppManifest")).manifest.startUrl).toBe(site.url);

  await site.stop();
  await player.withOption("No guessing", (field) => field.check());
  await player.withOption("Practice", (field) => field.check());
  await player.choose("Intermediate");
  await player.waitOutDoubleClick();
  await player.click(4, 4);
  await player.seesCell(4, 4, "empty");
  await player.press("h");
  await player.sees(/safe/);
  const begun = await player.rows();

  const releasesKept = () => player.page.evaluate(() => caches.keys());
  const latestWorker = () =>
    player.page.evaluate(async () => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      return (installing ?? waiting ?? active).state;
    });
  await site.start();
  for (const mark of ["_second", "_third"]) {
    site.mark = mark;
    await player.page.reload();
    await player.seesRows(begun);
    await player.page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
    await expect.poll(async () => (await releasesKept()).at(-1)).toContain(mark);
    await expect.poll(latestWorker).toBe("activated");
  }
  await expect.poll(releasesKept).toHaveLength(2);

  await site.stop();
  player = await restartBrowser();
  await player.seesRows(begun);
  expect(await player.page.content()).toContain("_third.js");
  await player.follow("Help");
  await player.sees("How to play");
}, 240_000);

test("offline, a server's game says where it is, and a new game can be played meanwhile", async () => {
  const player = await restartBrowser();
  await player.startLayout();
  await expect.poll(() => isKept(player)).toBe(true);
  await site.stop();
  await player.page.goto(site.url);
  await player.sees("This game is on the server");
  await player.button("Play a new game").click();
  await player.seesRows(covered(9, 9));
  await player.waitOutDoubleClick();
  await player.click(4, 4);
  await player.seesCell(4, 4, "empty");
});
