import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { gameOf } from "../support/http.ts";
import { playerAt } from "./player.ts";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 844, height: 340 } };
export const LAPTOP = { viewport: { width: 1366, height: 650 } };

/**
 * Gives a test file a way to visit the server, each time as a new person. Every test fails on an
 * uncaught error, a breach of the page's policy or a request to any origin but the server's and `host`'s.
 */
export function useBrowser(server, host) {
  let browser;
  const faults = [];

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  });

  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });

  afterAll(() => browser?.close());

  async function visit(path = "/", { account, ...device } = {}) {
    const context = await browser.newContext({
      ...DESKTOP,
      // A service worker would answer before `page.route` could. offline.test.ts has one.
      serviceWorkers: "block",
      ...device,
      baseURL: server.url,
      permissions: ["clipboard-read", "clipboard-write"],
      storageState: account && signedIn(account),
    });
    return openTab(context, path);
  }

  async function openTab(context, path) {
    const page = await context.newPage();
    const requests = [];
    const parts = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      const { protocol, origin, pathname } = new URL(request.url());
      if (protocol === "blob:") return;
      if (origin !== server.url && origin !== host?.url)
        faults.push(`A request to ${request.url()}`);
      if (origin !== server.url) return;
      if (pathname.includes("/parts/")) parts.push(pathname);
      else requests.push(`${request.method()} ${pathname}`);
    });
    await page.goto(path);
    await page.locator("main > :not(script, style, .loading)").first().waitFor();
    const player = playerAt(page);
    /** Calls the API as whoever is playing on the page. */
    async function api() {
      const session = await page.evaluate(() => JSON.parse(localStorage["minesweeper.session"]));
      return { ...server.with({ authorization: `Bearer ${session.token}` }), ...session };
    }
    async function game() {
      const id = await player.gameId();
      const owner = await api();
      return { ...gameOf(owner, id), get: (rest = "") => owner.get(`/game/${id}${rest}`) };
    }
    return { ...player, api, game, requests, parts, faults, newTab: (to) => openTab(context, to) };
  }

  function signedIn({ playerId, username, kind, token, expiresAt }) {
    const value = JSON.stringify({ playerId, username, kind, token, expiresAt });
    const localStorage = [{ name: "minesweeper.session", value }];
    return { cookies: [], origins: [{ origin: server.url, localStorage }] };
  }

  return visit;
}

export function findProgram(...names) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
}

export function findChromium() {
  const found = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser");
  if (!found) throw new Error("Install chromium, or set CHROMIUM to the path of the program.");
  return found;
}
