import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { OPENED, STILL_SAFE } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

test("with question marks on, a right click steps through both marks", async () => {
  const player = await visit("/#/settings");
  await player.page.getByLabel("Question marks").check();
  await player.follow("Play");
  await player.startLayout();
  for (const [state, minesLeft] of [
    ["flagged", 2],
    ["question mark", 3],
    ["covered", 3],
  ]) {
    await player.rightClick(3, 0);
    await player.seesCell(3, 0, state);
    await player.seesMinesLeft(minesLeft);
  }
});

test("question marks are off by default", async () => {
  const player = await visit();
  await player.rightClick(0, 0);
  await player.seesCell(0, 0, "flagged");
  await player.rightClick(0, 0);
  await player.seesCell(0, 0, "covered");
});

test("a click does nothing to a flag, or to a number that lacks its flags", async () => {
  const player = await visit();
  await player.startLayout();
  await player.click(2, 2);
  await player.rightClick(3, 0);
  await player.click(3, 0);
  await player.click(4, 3);
  await player.seesRows(["001F.", "002..", "001..", "00122", "0001."]);
});

test.each([
  ["a click", (player) => player.click(2, 2)],
  ["the middle button", (player) => player.click(2, 2, { button: "middle" })],
  [
    "both buttons",
    async ({ cell, page }) => {
      await cell(2, 2).hover();
      await page.mouse.down({ button: "right" });
      await page.mouse.down();
      await page.mouse.up({ button: "right" });
      await page.mouse.up();
    },
  ],
])("%s on a number chords it", async (_, chord) => {
  const player = await visit();
  await player.startLayout();
  await player.rightClick(3, 2);
  await chord(player);
  await player.seesRows(["001..", "0022.", "001F.", "0012.", "0001."]);
});

test("a press follows the pointer, and is called off outside the board", async () => {
  const player = await visit();
  const { mouse } = player.page;
  await player.startLayout();
  await player.cell(3, 0).hover();
  await mouse.down();
  await player.seesRows(OPENED.with(0, "001_."));
  await player.cell(2, 2).hover();
  await player.seesRows(["001..", "002_.", "001_.", "0012.", "0001."]);
  await mouse.move(0, 0);
  await mouse.up();
  await player.seesRows(OPENED);
  expect(player.requests.filter((request) => request.endsWith("/moves"))).toEqual([]);
});

test("the second click of a double click on Resume does not reach the board", async () => {
  const player = await visit();
  await player.stopClock();
  // The middle cell, which lies under the button, is a mine.
  await player.openLayout([".....", ".....", "..*..", ".....", "...*."]);
  await player.click(1, 1);
  await player.button("Pause").click();
  await player.sees("Resume");
  const { x, y } = await player.centreOf(2, 2);
  await player.page.mouse.click(x, y);
  await player.seesCell(1, 1, "1 mine nearby");
  await player.page.mouse.click(x, y, { clickCount: 2 });
  await player.rightClick(0, 0);
  await player.seesRows(["F....", ".1...", ".....", ".....", "....."]);

  await player.page.clock.runFor(1000);
  await player.page.mouse.click(x, y);
  await player.sees("You hit a mine");
});

test("a setting stops a left click from chording, and leaves the other ways", async () => {
  const player = await visit("/#/settings");
  await player.page.getByLabel("Chord with a left click").uncheck();
  await player.follow("Play");
  await player.startLayout();
  await player.rightClick(3, 2);
  await player.click(2, 2);
  await player.click(4, 0);
  await player.seesRows(["001.1", "002..", "001F.", "0012.", "0001."]);
  await player.click(2, 2, { button: "middle" });
  await player.seesCell(3, 1, "2 mines nearby");
});

test("every useless click counts once, both buttons as one, and none is sent as a move", async () => {
  const player = await visit();
  const { mouse } = player.page;
  await player.openLayout();
  await player.click(4, 4, { button: "middle" });
  await player.click(0, 0);
  await player.seesRows(OPENED);
  await player.click(2, 2);
  await player.rightClick(2, 2);
  await mouse.down({ button: "right" });
  await mouse.down();
  await mouse.up({ button: "right" });
  await mouse.up();
  await player.rightClick(3, 0);
  await player.click(3, 0);
  for (const [x, y] of STILL_SAFE) await player.click(x, y);
  await player.sees(/Clicks\s+12\s+IOE\s+0\.50/);
  const { moves, wasted } = (await (await player.game()).get("/replay")).body;
  expect([moves.length, wasted]).toEqual([7, 5]);
});

test("a dialog stays open when a selection ends beside it, and closes at a click there", async () => {
  const player = await visit();
  const { mouse } = player.page;
  await player.button("Custom").click();
  await player.page.getByRole("spinbutton", { name: "Width" }).hover();
  await mouse.down();
  await mouse.move(5, 400);
  await mouse.up();
  await player.page.getByRole("spinbutton", { name: "Width" }).fill("12");
  await mouse.click(5, 400);
  await player.seesNo("Custom board");
});
