import { expect, test } from "vitest";
import { setClock, useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { LAYOUT, OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);
const reveal = (x, y) => ({ kind: "reveal", x, y });

test("an opened position shows its odds and best move, with no request to the API", async () => {
  const player = await visit("/#/help");
  await player.openFile("a.mine", "3x2x2\n121\nHHH");
  await player.seesCell(1, 1, /covered, 0% risk, hint A/);
  await player.seesCell(0, 1, /100% risk/);
  await player.sees(/so A is safe/);
  expect(new Set(player.requests)).toEqual(new Set(["GET /", "GET /worker.js"]));

  await player.page.reload();
  await player.seesCell(1, 1, /hint A/);
});

test("cells can be edited, an impossible position says so, and Undo goes back", async () => {
  const player = await visit("/#/analyser");
  await player.click(0, 0);
  await player.seesCell(1, 1, /33% risk/);

  await player.press("4");
  await player.press("Enter");
  await player.sees("This position is impossible. No arrangement of mines satisfies the 4 at A");
  await player.button("Undo").click();
  await player.seesCell(0, 0, "1 mine nearby");

  await player.button("Known mine").click();
  await player.click(1, 1);
  await player.seesCell(0, 1, /0% risk/);
  await player.click(8, 8);
  await player.page.getByLabel("Mines", { exact: true }).fill("1");
  await player.sees("This position is impossible. The total of mines is 1, but");
});

test("a replay marks its risks, and hands a move to the analyser and takes it back", async () => {
  // The first reveal of a layout is a guess, and the second hits a mine that could be proved.
  const moves = [reveal(0, 0), reveal(3, 0), reveal(3, 1)];
  const game = await server.newGame({ layout: LAYOUT, lives: 3, moves });
  await game.post("resign");
  const player = await visit(`/#/game/${game.id}/replay`);
  await player.sees(/1 guess\s+1 needless risk/);
  await player.sees(/Resigned at \d+\.\d\d s\./);
  await player.seesRows(["001X.", "0022.", "001*.", "0012.", "0001*"]);
  const marks = await player.page.$$eval(".marks i", (all) =>
    all.map(({ className, style }) => [className, Math.round(Number.parseFloat(style.left))]),
  );
  expect(marks).toEqual([
    ["guess", 33],
    ["needless", 67],
  ]);

  await player.button("Next risk").click();
  await player.button("Next risk").click();
  await player.sees("a risk of 100% though a safe cell was provable");
  await player.button("Analyse").click();
  await player.seesRows(OPENED);
  await player.seesCell(3, 0, /100% risk/);

  await player.page.goBack();
  await player.sees("Move 2 of 3");
  expect(await player.button("Play").count()).toBe(1);
});

test("a resigned game's replay has the time and the 3BV/s of the game", async () => {
  const began = Date.now() - 60_000;
  setClock(began);
  const game = await server.newGame({ layout: LAYOUT, moves: [reveal(0, 0)] });
  setClock(began + 4000);
  await game.post("resign");
  const player = await visit(`/#/game/${game.id}/replay`);
  await player.sees(/Resigned at 4\.00 s\..*Time\s+4\.00 s\s+3BV\s+1\/6\s+3BV\/s\s+0\.25/s);
});

test.each([
  ["a position with spaces and a known mine", "3x2x2\n1 2 1\nX H H", ["121", "X.."]],
  ["a board under its size", "4x3\n.*..\n...*\n....", ["1X21", "112X", "0011"]],
  ["a board under its size and mines", "4 3 2\n.*..\n...*\n....", ["1X21", "112X", "0011"]],
  ["a board with a first cell", "4x3:0,2,u410", ["....", "112.", "001."]],
])("%s stays in the analyser", async (_, text, rows) => {
  const player = await visit("/#/analyser");
  await player.button("Open").click();
  await player.page.getByRole("textbox").fill(text);
  await player.page.getByRole("dialog").getByRole("button", { name: "Open", exact: true }).click();
  await player.seesRows(rows);
  expect(player.page.url()).toMatch(/#\/analyser$/);
});
