// Playwright drives only its own builds of Firefox and WebKit, so the system's go through WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Builder, Button, By, Key } from "selenium-webdriver";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { useServer } from "../../support/server.ts";
import { findProgram } from "../browser.ts";
import { useHost } from "../host.ts";
import { LAYOUT, OPENED } from "../player.ts";

const server = useServer();
const host = useHost();

const BROWSERS = [
  {
    name: "Firefox",
    driver: "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: findProgram("firefox-esr", "firefox"), args: ["-headless"] },
    },
  },
  {
    // It has no headless mode, so it needs a display such as `xvfb-run` gives.
    name: "WebKit",
    driver: "WebKitWebDriver",
    capabilities: { browserName: "MiniBrowser" },
  },
];

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

describe.each(BROWSERS)("$name", ({ driver, capabilities }) => {
  let service;
  let url;
  let browser;

  beforeAll(async () => {
    const program = findProgram(driver);
    if (!program) throw new Error(`Install ${driver}, and put it on the PATH.`);
    const port = await freePort();
    url = `http://127.0.0.1:${port}`;
    service = spawn(program, [`--port=${port}`], { stdio: "ignore" });
    await vi.waitFor(() => fetch(`${url}/status`), { timeout: 30_000 });
  });

  // WebKit's driver holds the right button down for the rest of a session, so each test has its own.
  beforeEach(async () => {
    browser = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    await browser.manage().window().setRect({ width: 1200, height: 900 });
  });

  afterEach(() => browser?.quit());
  afterAll(() => service?.kill());

  /** Wins LAYOUT with a click, a flag, a chord and the keyboard, on the board in this element. */
  async function win(holder) {
    const inBoard = (body) =>
      browser.executeScript(
        `const root = document.querySelector("${holder}")?.shadowRoot; ${body}`,
      );
    const rows = () =>
      inBoard(`return [...(root?.querySelectorAll("[role=row]") ?? [])].map((row) =>
        [...row.children].map((cell) => cell.dataset.symbol).join(""))`);
    const seesRows = (expected) => expect.poll(rows).toEqual(expected);
    async function click(x, y, button = Button.LEFT) {
      const at =
        await inBoard(`const box = root.getElementById("cell-${x}-${y}").getBoundingClientRect();
        return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) }`);
      await browser
        .actions()
        .move({ ...at, duration: 0 })
        .press(button)
        .release(button)
        .perform();
    }

    await seesRows(Array(5).fill("....."));
    await click(0, 0);
    await seesRows(OPENED);
    await click(3, 2, Button.RIGHT);
    await click(2, 2);
    await seesRows(["001..", "0022.", "001F.", "0012.", "0001."]);
    const down = [Key.ENTER, Key.ARROW_DOWN];
    await browser
      .actions()
      .sendKeys(Key.END, Key.PAGE_UP, ...down, ...down, ...down, Key.ENTER)
      .perform();
    await seesRows(["001F1", "00222", "001F1", "00122", "0001F"]);
  }

  test("a game is won on the page, and the worker analyses its position", async () => {
    const game = await server.newGame({ layout: LAYOUT });
    const text = () => browser.findElement(By.css("body")).getText();
    await browser.get(`${server.url}/#${game.path}`);
    await win(".board-host");
    await expect.poll(text).toMatch(/Cleared!.*Clicks\s*7/s);
    await browser.get(`${server.url}/#/analyser`);
    await expect.poll(text).toContain("No cell is provably safe");
  });

  test.each(["local", "on a server"])("a game is won in the element, %s", async (where) => {
    const address = host.serve(`
      <script type="module" src="${server.url}/embed.js"></script>
      <script>addEventListener("finish", ({ detail }) => (document.title = detail.status))</script>
      <minesweeper-board layout="${LAYOUT.join("/")}" ${where === "local" ? "" : `server="${server.url}"`}>
      </minesweeper-board>`);
    await browser.get(address);
    await win("minesweeper-board");
    await expect.poll(() => browser.getTitle()).toBe("won");
  });
});
