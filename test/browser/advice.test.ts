import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { LAYOUT } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

test("a hint rings a safe cell and gives its reason in letters, until a cell opens", async () => {
  const player = await visit();
  await player.startLayout();
  await player.button("Hint").click();
  await player.sees(/must be a mine, because of the 1 at [B-D]\..* so A is safe\./);
  await player.seesCell(3, 1, "covered, hint A, open this");

  await player.rightClick(3, 0);
  await player.seesCell(3, 0, "flagged");
  await player.sees("A is safe");
  await player.click(3, 1);
  await player.seesCell(3, 1, /^2 mines nearby$/);
  await player.seesNo("A is safe");
});

test("the odds are written and shaded on each covered cell, and follow the game", async () => {
  const player = await visit();
  const shade = (x, y) =>
    player.cell(x, y).evaluate((cell) => getComputedStyle(cell).backgroundColor);
  await player.startLayout();
  await player.button("Odds").click();
  await player.seesCell(4, 4, "covered, 50% risk");
  const cells = [
    [4, 0],
    [4, 4],
    [3, 0],
  ];
  expect(await Promise.all(cells.map((at) => player.cell(...at).innerText()))).toEqual([
    "0",
    "50",
    "100",
  ]);
  expect(new Set(await Promise.all(cells.map((at) => shade(...at)))).size).toBe(3);

  await player.rightClick(4, 3);
  await player.click(4, 2);
  await player.seesCell(4, 4, "covered, 100% risk");
  await player.seesCell(4, 3, "flagged, 0% risk");
  expect(await player.cell(4, 3).innerText()).toBe("0");

  await player.button("Odds").click();
  await player.seesCell(4, 4, /^covered$/);
});

test("the page works the odds out itself, after one hint that marks the game as assisted", async () => {
  const player = await visit();
  await player.startLayout();
  await player.sees("take a game out of the statistics");
  await player.button("Odds").click();
  await player.sees("Assisted: left out of statistics");
  await player.seesCell(3, 0, "100% risk");
  await player.click(4, 2);
  await player.seesCell(4, 4, "100% risk");
  await player.button("Hint").click();
  await player.sees("A is safe");

  const id = await player.gameId();
  expect(player.requests.filter((sent) => /hint|solve/.test(sent))).toEqual([
    `POST /game/${id}/hint`,
  ]);
  expect((await (await player.game()).get()).body.gameState.assisted).toBe(true);
});

test("the old odds go with the move, however long the new ones take", async () => {
  const player = await visit();
  await player.startLayout();
  await player.button("Odds").click();
  await player.seesCell(4, 4, "50% risk");
  await player.page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await player.click(4, 2);
  await player.seesCell(4, 2, /nearby/);
  expect(await player.page.locator("[data-risk]").count()).toBe(0);
});

test.each(["light", "dark"])(
  "the odds are on the frontier alone, and in %s only a safe cell is green",
  async (colorScheme) => {
    const player = await visit("/", { colorScheme });
    const isGreen = (x, y) =>
      player.cell(x, y).evaluate((cell) => {
        const paint = new OffscreenCanvas(1, 1).getContext("2d");
        paint.fillStyle = getComputedStyle(cell).backgroundColor;
        paint.fillRect(0, 0, 1, 1);
        const [red, green] = paint.getImageData(0, 0, 1, 1).data;
        return green > red;
      });
    await player.openLayout(["*....", ".....", ".....", "*...*"]);
    await player.click(1, 0);
    await player.button("Odds").click();
    await player.seesCell(0, 0, "20% risk");
    await player.sees("The other covered cells have 14%.");
    expect(await player.page.locator("[data-risk]").count()).toBe(5);
    expect(await isGreen(0, 0)).toBe(false);

    await player.click(0, 1);
    await player.click(1, 1);
    await player.seesCell(2, 2, ", 0% risk");
    expect(await isGreen(2, 2)).toBe(true);
  },
);

test("a hint does not prove a flagged mine again, and says when a flag must go", async () => {
  const player = await visit();
  await player.startLayout();
  for (const y of [0, 1, 2]) await player.rightClick(3, y);
  await player.button("Hint").click();
  await player.sees(/The 1 at B already has 1 mine, so A is safe\. Its flag is wrong: take it off/);
  await player.seesNo("must be a mine");
  await player.seesCell(3, 1, "flagged, hint A");
  await player.rightClick(3, 1);
  await player.seesNo("Its flag is wrong");
});

test("a hint scrolls to its cells, each time that it is asked for", async () => {
  const player = await visit();
  await player.openLayout([
    ...LAYOUT.map((row) => row.padEnd(60, "*")),
    ...Array(55).fill("*".repeat(60)),
  ]);
  await player.click(0, 0);
  await player.seesCell(0, 0, "empty");
  const pinsInView = () =>
    player.page.$$eval("[data-pin]", (pins) =>
      pins.map((pin) => {
        const { x, y } = pin.getBoundingClientRect();
        return pin.getRootNode().elementFromPoint(x + 9, y + 9) === pin;
      }),
    );
  for (const _ of ["first", "again"]) {
    await player.cell(59, 59).scrollIntoViewIfNeeded();
    await player.button("Hint").click();
    await expect.poll(async () => [...new Set(await pinsInView())]).toEqual([true]);
  }
});
