import { expect, test } from "vitest";
import { toggles } from "../support/http.ts";
import { nearTheEnd, newAccount, peek, rankableGame } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { OPENED, STILL_SAFE } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

test("a win shows its statistics", async () => {
  const player = await visit();
  await player.startLayout();
  await player.rightClick(3, 0);
  for (const [x, y] of STILL_SAFE) await player.click(x, y);
  await player.sees(/Cleared!\s+This win is not ranked: it was played without an account/);
  await player.sees(
    /Time\s+\d+\.\d\d s\s+3BV\s+6\s+3BV\/s\s+\d+\.\d\d\s+Clicks\s+7\s+IOE\s+0\.86\s+ZiNi\s+5\s+Clicks\/ZiNi\s+1\.40/,
  );
  await player.seesRows(["001F1", "00222", "001F1", "00122", "0001F"]);
  await player.seesMinesLeft(0);
});

test("a loss beside a provably safe cell is a mistake", async () => {
  const player = await visit();
  await player.startLayout();
  await player.rightClick(4, 0);
  await player.click(3, 2);
  await player.sees(/A mistake\..*risk of 100%/);
  await player.sees(/3BV\s+1\/6/);
  await player.seesRows(["001*W", "002..", "001X.", "0012.", "0001*"]);
});

test("a loss on a forced guess is bad luck, and the same board can be tried again", async () => {
  const player = await visit();
  await player.openLayout(["...", "..*"]);
  await player.click(0, 0);
  await player.click(2, 1);
  await player.sees(/Bad luck\..*risk of 50%/);

  await player.button("Retry").click();
  await player.seesRows(["...", "..."]);
  await player.click(0, 0);
  await player.click(2, 0);
  await player.sees("Cleared!");
});

test("a replay plays to the end, and the scrubber goes to any move", async () => {
  const player = await visit();
  await player.startLayout();
  await player.rightClick(3, 0);
  await player.click(4, 4);
  await player.button("Replay").click();
  await player.sees(/Move 3 of 3.*a risk of 50% though a safe cell was provable/);
  await player.seesCell(4, 4, "exploded mine, last move");

  const scrubber = player.page.getByRole("slider");
  await scrubber.fill("1");
  await player.seesRows(OPENED);
  await scrubber.press("ArrowRight");
  await player.seesRows(OPENED.with(0, "001F."));
  await scrubber.press("Home");
  await player.seesRows(Array(5).fill("....."));

  await player.button("Play").click();
  await player.seesCell(4, 4, "exploded mine");
  expect(await scrubber.inputValue()).toBe("3");
});

test("a replay keeps to the clock, however many moves are due", async () => {
  setClock(Date.now());
  const game = await server.newGame({ layout: ["*.", ".."] });
  await game.post("reveal", { x: 1, y: 0 });
  await game.post("moves", { moves: toggles(998) });
  setClock(Date.now() + 2000);
  await game.post("reveal", { x: 0, y: 0 });

  const player = await visit();
  await player.stopClock();
  await player.page.goto(`/#/game/${game.id}/replay`);
  while (!(await player.page.getByRole("slider").isVisible())) await player.page.clock.runFor(20);
  await player.page.clock.runFor(500);
  await player.sees("Move 999 of 1000");
  await player.page.clock.runFor(2000);
  await player.sees("Move 1000 of 1000");
});

test("a won game's replay counts the mines, and ends on flags", async () => {
  const player = await visit();
  await player.startLayout();
  await player.rightClick(3, 0);
  for (const [x, y] of STILL_SAFE) await player.click(x, y);
  await player.button("Replay").click();
  const scrubber = player.page.getByRole("slider");
  await scrubber.fill("2");
  await player.seesMinesLeft(2);
  await scrubber.press("End");
  await player.seesRows(["001F1", "00222", "001F1", "00122", "0001F"]);
  await player.seesMinesLeft(0);
});

test("a ranked win says that it is a new best and its rank, and a slower one says neither", async () => {
  const [rival, account] = [await newAccount(server), await newAccount(server)];
  const player = await visit("/", { account });
  async function winIn(winner, seconds) {
    const start = Date.now();
    setClock(start);
    const game = await rankableGame(winner, { preset: "expert" });
    const win = await nearTheEnd(game, "won");
    setClock(start + seconds * 1000);
    if (winner !== account) return win();
    await player.page.goto(`/#${game.path}`);
    await player.seesMinesLeft(99);
    const [{ x, y }] = (await peek(game.id)).covered;
    await player.click(x, y);
  }

  await winIn(rival, 100);
  await winIn(account, 200);
  await player.sees(/Cleared!\s+New best, and rank 2\./);
  await winIn(account, 300);
  await player.sees(/Cleared!\s+Time\s+300.00 s/);
});
