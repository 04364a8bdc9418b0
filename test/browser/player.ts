import { expect } from "vitest";

/** Logic alone clears it from (0, 0). */
export const LAYOUT = ["...*.", ".....", "...*.", ".....", "....*"];
/** After revealing (0, 0). */
export const OPENED = ["001..", "002..", "001..", "0012.", "0001."];
export const STILL_SAFE = [
  [3, 1],
  [4, 0],
  [4, 1],
  [4, 2],
  [4, 3],
];

export const covered = (width, height) => Array(height).fill(".".repeat(width));

/** What a person does and sees on the page. */
export function playerAt(page) {
  const cell = (x, y) => page.locator(`#cell-${x}-${y}`);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const rows = () =>
    page.$$eval("[role=grid] [role=row]", (all) =>
      all.map((row) => Array.from(row.children, (cell) => cell.dataset.symbol).join("")),
    );
  /** Sends the event that a browser makes of a drop, and tells whether the page took it. */
  const drop = (...files) =>
    page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of files) {
          const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], name));
        }
        const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
        return !document.body.dispatchEvent(event);
      },
      files.map(([name, content]) => [name, Buffer.from(content).toString("base64")]),
    );
  const openFile = (name, content) => drop([name, content]);
  const seesRows = (expected) => expect.poll(rows).toEqual(expected);

  const player = {
    page,
    cell,
    button,
    rows,
    drop,
    openFile,
    seesRows,
    click: (x, y, options) => cell(x, y).click(options),
    rightClick: (x, y) => cell(x, y).click({ button: "right" }),
    follow: (name) => page.getByRole("link", { name, exact: true }).first().click(),
    wayBack: () => page.getByRole("link", { name: "Back to your game" }),
    focused: () =>
      page.evaluate(() => {
        const active = document.activeElement;
        const { ariaLabel, tagName, textContent } = active.shadowRoot?.activeElement ?? active;
        return ariaLabel ?? (tagName === "BUTTON" ? textContent : tagName);
      }),
    gameId: () => page.waitForURL(/\/game\//).then(() => page.url().split("/").at(-1)),
    seesMinesLeft: (count) =>
      expect.poll(() => page.getByLabel("Mines left").textContent()).toBe(String(count)),
    time: () => page.getByRole("timer").textContent(),
    press: (key) => page.keyboard.press(key),
    sees: (text) => expect.poll(() => page.locator("body").innerText()).toMatch(text),
    seesNo: (text) => expect.poll(() => page.locator("body").innerText()).not.toMatch(text),
    seesCell: (x, y, state) =>
      expect.poll(() => cell(x, y).getAttribute("aria-label")).toMatch(state),

    async openLayout(layout = LAYOUT) {
      await openFile("board.txt", layout.join("\n"));
      await seesRows(layout.map((row) => ".".repeat(row.length)));
    },

    async startLayout() {
      await player.openLayout();
      await player.click(0, 0);
      await seesRows(OPENED);
    },

    /** A small screen keeps the pages in a menu, and the boards in a dialog. */
    async goTo(name) {
      if (await button("Menu").isVisible()) await button("Menu").click();
      await page.locator("nav").getByRole("link", { name, exact: true }).last().click();
    },

    async choose(name) {
      await page.getByRole("grid").waitFor();
      if (!(await button(name).isVisible())) await player.openBoards();
      await button(name).last().click();
    },

    openBoards: () => page.getByRole("button", { name: /^(Boards|More…)$/ }).click(),

    /** Does something with the field of this name among the choices of board, and leaves them. */
    async withOption(name, use) {
      await player.openBoards();
      const result = await use(page.getByRole("dialog").getByLabel(name));
      await page.keyboard.press("Escape");
      await page.getByRole("dialog").waitFor({ state: "detached" });
      return result;
    },

    async submit(fields) {
      for (const [label, text] of Object.entries(fields)) {
        await page.getByLabel(label, { exact: true }).fill(text);
      }
      await page.keyboard.press("Enter");
    },

    /** The board takes no press for a move that could be the second half of a double click. */
    waitOutDoubleClick: () => page.waitForTimeout(550),

    async chooseCustom(size) {
      await player.choose("Custom");
      for (const [name, count] of Object.entries(size)) {
        await page.getByRole("spinbutton", { name }).fill(String(count));
      }
      await button("Start").click();
      await player.waitOutDoubleClick();
    },

    async tableRows(index = 0) {
      const found = await page.locator("tbody").nth(index).locator("tr").allInnerTexts();
      return found.map((row) => row.split("\t"));
    },

    /** From here on, the page's time passes only when the test says so. */
    async stopClock() {
      await page.clock.install();
      await page.clock.pauseAt(Date.now() + 60_000);
    },

    async centreOf(x, y) {
      const box = await cell(x, y).boundingBox();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    },

    /** Keeps the page's moves from the server until the function that it returns is called. */
    async holdRequests(pattern = "**/game**") {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await page.route(pattern, (route) => released.then(() => route.continue()));
      return release;
    },
  };
  return player;
}
