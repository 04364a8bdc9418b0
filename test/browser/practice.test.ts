import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { OPENED, STILL_SAFE } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

async function practising() {
  const player = await visit();
  await player.withOption("Practice", (field) => field.check());
  return player;
}

test("in practice a needless hit is called a mistake, with the reason, and play goes on", async () => {
  const player = await practising();
  await player.startLayout();
  await player.click(3, 0);
  await player.sees(/A mistake\. That cell was provably a mine, and another was provably safe:/);
  await player.sees("98 lives left");
  await player.seesMinesLeft(2);
  await player.seesCell(3, 1, /hint A/);

  await player.click(2, 0);
  await player.seesCell(3, 1, /2 mines nearby/);
  await player.seesNo("A mistake.");
  for (const [x, y] of STILL_SAFE) await player.click(x, y);
  await player.sees(/Cleared!\s+This win is not ranked: it had spare lives/);
});

test("a forced guess that hits is bad luck, and a reload does not judge it again", async () => {
  const player = await practising();
  await player.openLayout(["..*", "..."]);
  await player.click(0, 0);
  await player.seesRows(["01.", "01."]);
  await player.click(2, 0);
  await player.sees("Bad luck. That cell had a risk of 50%, and no cell was provably safe.");
  await player.page.reload();
  await player.seesRows(["01X", "01."]);
  await player.sees("hints cost nothing");
});

test("a grade of logic holds for the board on show, and goes with “No guessing”", async () => {
  const player = await visit();
  await player.withOption("Logic", (field) => field.selectOption("Hard"));
  expect(await player.withOption("No guessing", (field) => field.isChecked())).toBe(true);
  await player.click(4, 4);
  const { gameConfig } = (await (await player.game()).get()).body;
  expect(gameConfig).toMatchObject({ noGuess: true, difficulty: "hard" });
  await player.sees("Beginner, hard logic");

  await player.withOption("No guessing", (field) => field.uncheck());
  await player.button("New game").click();
  await player.sees(/Beginner\s+Back to your game/);
});

test("resigning asks first, and then shows the mines", async () => {
  const player = await visit();
  await player.startLayout();
  await player.button("Resign").click();
  await player.button("Cancel").click();
  expect(await player.rows()).toEqual(OPENED);

  await player.button("Pause").click();
  await player.button("Resign").click();
  await player.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await player.sees("You resigned.");
  await player.seesRows(["001*.", "002..", "001*.", "0012.", "0001*"]);
});

test("a game with a chosen start is not taken for the daily board", async () => {
  const start = { x: 3, y: 3 };
  const game = await server.newGame({ preset: "intermediate", noGuess: true, start });
  const player = await visit(`/#/game/${game.id}`);
  await player.sees(/Intermediate, no-guess\s+Start at the ringed cell/);
});

test("the solver loads only when it is needed, and again after it has failed to", async () => {
  const player = await visit();
  const game = await server.newGame({ layout: ["..*", "..."] });
  await player.page.goto(`/#/game/${game.id}`);
  await player.seesRows(["...", "..."]);
  await player.click(0, 0);
  await player.seesRows(["01.", "01."]);
  expect(player.requests).not.toContain("GET /worker.js");

  await player.page.context().route("**/worker.js", (route) => route.abort(), { times: 1 });
  await player.button("Hint").click();
  await player.sees("Part of the page could not be loaded.");
  await player.button("Hint").click();
  await player.sees("No cell is provably safe.");
});

test("a chord that hits is judged by all the cells that it opens", async () => {
  const player = await practising();
  await player.openLayout(["..", ".*"]);
  await player.click(0, 0);
  await player.seesCell(0, 0, "1 mine nearby");
  await player.rightClick(1, 0);
  await player.click(0, 0);
  await player.sees("Bad luck. That chord had a risk of 67%, and no cell was provably safe.");
});

test("a chord with two wrong flags has the risk of all six cells, 27 in 28", async () => {
  const player = await practising();
  await player.openLayout(["*.*.", "....", "....", "...*"]);
  await player.click(1, 1);
  await player.seesCell(1, 1, "2 mines nearby");
  await player.rightClick(1, 0);
  await player.rightClick(0, 1);
  await player.click(1, 1);
  await player.sees(
    "That chord had a risk of 96%, and no cell was provably safe. The safest had 14%.",
  );
});

test("a letter on the exploded cell can be read", async () => {
  const player = await practising();
  await player.startLayout();
  await player.click(3, 0);
  await player.sees("A mistake.");
  const [ink, paper] = await player.cell(3, 0).evaluate((cell) => {
    cell.dataset.letter ??= "B";
    const { color, backgroundColor } = getComputedStyle(cell, "::after");
    return [color, backgroundColor];
  });
  expect([ink, paper]).toEqual(["rgb(255, 255, 255)", "rgb(27, 35, 51)"]);
});

test("a board that brings its start is unranked for being known, not for a choice", async () => {
  const player = await visit();
  await player.openLayout(["@..", "..*"]);
  await player.click(0, 0);
  await player.seesRows(["01.", "01."]);
  await player.click(2, 0);
  await player.sees("This win is not ranked: the board was known beforehand.");
});
