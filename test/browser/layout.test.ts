import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { LAPTOP, PHONE, PHONE_ON_ITS_SIDE, useBrowser } from "./browser.ts";

const server = useServer();
const visit = useBrowser(server);

/** As large as expert. Opening (0, 0) leaves one safe cell, (29, 15), behind three mines. */
const WIDE = [...Array(14).fill(".".repeat(30)), `${".".repeat(28)}**`, `${".".repeat(28)}*.`];

const scrollers = ({ page }) =>
  page.$$eval("html, body, body *", (all) =>
    all
      .filter((box) => box.tagName === "HTML" || /auto|scroll/.test(getComputedStyle(box).overflow))
      .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
      .map((box) => box.className || box.tagName),
  );

/** Whether the whole of it is on the screen, and beside the board rather than over it. */
async function isBesideTheBoard({ page }, part) {
  const { x, y, width, height } = await part.boundingBox();
  const board = await page.locator(".board-window").boundingBox();
  const screen = page.viewportSize();
  const overlaps =
    x < board.x + board.width &&
    board.x < x + width &&
    y < board.y + board.height &&
    board.y < y + height;
  return !overlaps && x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
}

test.each([
  ["an upright phone", PHONE, 24, ["board-window"]],
  ["a phone on its side", PHONE_ON_ITS_SIDE, 21, []],
  ["a laptop", LAPTOP, 34, []],
])(
  "on %s, expert fills the screen, and nothing moves or covers it",
  async (_, device, px, scrolling) => {
    const player = await visit("/", device);
    const { page, button } = player;
    async function expectInPlace(...parts) {
      for (const part of [page.getByLabel("Mines left"), page.getByRole("timer"), ...parts]) {
        expect(await isBesideTheBoard(player, part), String(part)).toBe(true);
      }
      expect(await page.locator(".board-window").boundingBox()).toEqual(room);
      expect(await scrollers(player)).toEqual(scrolling);
    }

    await player.openLayout(WIDE);
    const room = await page.locator(".board-window").boundingBox();
    expect((await player.cell(0, 0).boundingBox()).width).toBe(px);
    await player.click(0, 0);
    await button("Hint").click();
    await player.sees("is safe");
    await expectInPlace(page.getByLabel("Advice"), button("Flag"), button("Play together"));

    const before = await player.centreOf(29, 15);
    await player.click(29, 14);
    await player.sees("this move had a risk");
    await expectInPlace(page.getByLabel("Result"), button("Play again"), button("Save"));
    expect(await player.centreOf(29, 15)).toEqual(before);
  },
);

test("Zoom keeps the cell that was played last in its place", async () => {
  const player = await visit("/", PHONE);
  await player.openLayout(WIDE);
  await player.rightClick(12, 7);
  const before = await player.centreOf(12, 7);
  for (const px of [42, 24]) {
    await player.button("Zoom").click();
    await expect.poll(async () => (await player.cell(0, 0).boundingBox()).width).toBe(px);
    const after = await player.centreOf(12, 7);
    expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(3);
    expect(await scrollers(player)).toEqual(["board-window"]);
  }
});

test("the board is fitted again when the phone is turned", async () => {
  const player = await visit("/", PHONE);
  await player.choose("Expert");
  await player.page.setViewportSize(PHONE_ON_ITS_SIDE.viewport);
  await expect
    .poll(() => player.page.getByRole("grid").boundingBox())
    .toMatchObject({ width: 630, height: 336 });
});

test("the narrowest phone reaches every page, and none is wider than it", async () => {
  const player = await visit("/", { ...PHONE, viewport: { width: 320, height: 568 } });
  await player.startLayout();
  for (const name of ["Games", "Leaderboard", "Settings", "Help", "Sign in", "Play"]) {
    await player.goTo(name);
    await player.page
      .locator("header > nav [aria-current=page]", { hasText: name })
      .waitFor({ state: "attached" });
    expect(await player.page.evaluate(() => document.documentElement.scrollWidth), name).toBe(320);
  }
});

test("Help names every button of a game", async () => {
  const player = await visit();
  await player.startLayout();
  const tools = await player.page.locator(".tools button").allInnerTexts();
  expect(tools).toHaveLength(7);
  await player.follow("Help");
  for (const name of [
    ...tools,
    "Custom",
    "Daily",
    "No guessing",
    "Logic",
    "Practice",
    "Open file",
  ]) {
    await player.page.getByRole("rowheader", { name, exact: true }).first().waitFor();
  }
});

test.each([
  ["an upright phone", PHONE],
  ["a phone on its side", PHONE_ON_ITS_SIDE],
  ["a laptop", LAPTOP],
])("on %s, the connection's banner covers neither the caption nor the board", async (_, device) => {
  const player = await visit("/", device);
  const { page } = player;
  await player.startLayout();
  const room = await page.locator(".board-window").boundingBox();
  await page.context().setOffline(true);
  await player.click(4, 0);
  const banner = page.getByText("Connection lost");
  expect(await isBesideTheBoard(player, banner)).toBe(true);
  const caption = await page.getByLabel("Advice").boundingBox();
  expect(caption.y + caption.height).toBeLessThanOrEqual((await banner.boundingBox()).y);
  expect(await banner.evaluate((box) => box.scrollHeight <= box.clientHeight)).toBe(true);
  expect(await page.locator(".board-window").boundingBox()).toEqual(room);
});

test("on cells of 16 px, a hint's letter keeps clear of its number", async () => {
  const player = await visit();
  await player.startLayout();
  await player.button("Hint").click();
  await player.sees("is safe");
  const gaps = await player.page.getByRole("grid").evaluate((grid) => {
    grid.style.setProperty("--cell", "16px");
    const numbers = [...grid.querySelectorAll("[data-letter]")].filter((cell) => cell.textContent);
    return numbers.map((cell) => {
      const digit = new Range();
      digit.selectNodeContents(cell);
      const innerRight = cell.getBoundingClientRect().right - cell.clientLeft;
      const letterEnd = innerRight - Number.parseFloat(getComputedStyle(cell, "::after").right);
      return digit.getBoundingClientRect().left - letterEnd;
    });
  });
  expect(gaps).not.toEqual([]);
  expect(Math.min(...gaps)).toBeGreaterThan(-0.5);
});

test("beside a game are its tools and the levels, and the other choices are one press away", async () => {
  const player = await visit("/", LAPTOP);
  await player.startLayout();
  await player.seesNo(/No guessing|Practice|Open file|Challenge a friend/);
  await player.button("More…").click();
  await player.sees(/No guessing.*Logic.*Practice.*Challenge a friend.*Open file.*Paste/s);
});
