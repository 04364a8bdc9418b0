import { expect, test } from "vitest";
import { peek } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { covered, OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

const gameOf = async (player) => (await (await player.game()).get("?view=rows")).body;

test("a board is ready on arrival, and the first click is one request", async () => {
  const player = await visit();
  await player.seesRows(covered(9, 9));
  await player.seesMinesLeft(10);
  await expect.poll(() => player.requests).toEqual(["GET /", "POST /guest"]);

  await player.click(4, 4);
  await player.seesCell(4, 4, "empty");
  const { gameConfig } = await gameOf(player);
  expect(gameConfig).toMatchObject({ width: 9, height: 9, mines: 10, firstClick: "opening" });
  expect(player.requests.filter((sent) => sent.startsWith("POST"))).toEqual([
    "POST /guest",
    "POST /game",
  ]);
  expect((await (await player.api()).get("/me/games")).body.games).toHaveLength(1);
});

test("the browser refuses a script, a worker or a request that the page did not bring", async () => {
  const { page, faults } = await visit();
  const inject = () => {
    document.body.innerHTML = "<img src=x onerror=alert(1)>";
  };
  await expect(page.evaluate(inject)).rejects.toThrow("TrustedHTML");
  const startWorker = () => new Worker(URL.createObjectURL(new Blob([""])));
  await expect(page.evaluate(startWorker)).rejects.toThrow("TrustedScriptURL");
  const addPolicy = () => trustedTypes.createPolicy("other", {});
  await expect(page.evaluate(addPolicy)).rejects.toThrow("disallowed");
  // The same server by another name is another origin.
  const elsewhere = `${server.url.replace("127.0.0.1", "localhost")}/health`;
  await expect(page.evaluate((url) => fetch(url), elsewhere)).rejects.toThrow("Failed to fetch");
  await expect.poll(() => faults.join()).toContain("connect-src");
  await page.close();
  faults.length = 0;
});

test("a preset is remembered for the next visit", async () => {
  const player = await visit();
  await player.button("Intermediate").click();
  await player.seesRows(covered(16, 16));
  await player.button("Expert").click();
  await player.page.reload();
  await player.seesRows(covered(30, 16));
  await player.seesMinesLeft(99);
});

test("a custom size is checked, then played", async () => {
  const player = await visit();
  await player.chooseCustom({ Width: 12, Height: 7, Mines: 84 });
  await player.sees("The number of mines must be a whole number from 1 to 83 on a 12×7 board.");
  await player.page.getByRole("spinbutton", { name: "Mines" }).fill("20");
  await player.seesNo("must be");
  await player.press("Enter");
  await player.seesRows(covered(12, 7));
  await player.click(0, 0);
  expect((await gameOf(player)).gameConfig).toMatchObject({ width: 12, height: 7, mines: 20 });
});

test("No guessing deals such a board, or says before the first click why it cannot", async () => {
  const player = await visit();
  await player.withOption("No guessing", (field) => field.check());
  await player.click(4, 4);
  await player.seesCell(4, 4, "empty");
  expect((await gameOf(player)).gameConfig.noGuess).toBe(true);

  await player.chooseCustom({ Width: 9, Height: 9, Mines: 60 });
  await player.sees("“No guessing” allows at most 48 mines on a 9×9 board (60%).");
  await player.page.getByRole("dialog").getByLabel("No guessing").uncheck();
  await player.button("Start").click();
  await player.seesMinesLeft(60);

  await player.withOption("No guessing", (field) => field.click());
  await player.sees(/at most 48 mines.*It is switched off/);
  expect(await player.withOption("No guessing", (field) => field.isChecked())).toBe(false);
});

test("the clock runs from the first reveal, and a pause stops it and hides the board", async () => {
  const player = await visit();
  await player.stopClock();
  await player.page.clock.runFor(5000);
  expect(await player.time()).toBe("0:00");
  await player.startLayout();
  await player.page.clock.runFor(65_000);
  await expect.poll(player.time).toMatch(/^1:\d\d$/);

  await player.button("Pause").click();
  await player.seesRows(covered(5, 5));
  // The server's own clock has not been moved on.
  await expect.poll(player.time).toMatch(/^0:/);
  expect((await gameOf(player)).gameState.status).toBe("paused");
  const stoppedAt = await player.time();
  await player.page.clock.runFor(5000);
  expect(await player.time()).toBe(stoppedAt);

  await player.button("Resume").click();
  await player.seesRows(OPENED);
});

test("the face starts afresh, and Back returns to the game that was left", async () => {
  const player = await visit();
  await player.button("Intermediate").click();
  await player.click(8, 8);
  await player.seesCell(8, 8, "empty");
  const [mine] = (await peek(await player.gameId())).mines;
  await player.rightClick(mine.x, mine.y);
  await expect.poll(async () => (await gameOf(player)).gameState.minesLeft).toBe(39);
  const left = await player.rows();

  await player.button("New game").click();
  await player.seesRows(covered(16, 16));
  await player.seesMinesLeft(40);
  expect(await player.time()).toBe("0:00");
  await player.page.goBack();
  await player.seesRows(left);
});

test("a new game after a known board is dealt afresh", async () => {
  const player = await visit();
  await player.startLayout();
  await player.button("New game").click();
  await player.seesRows(covered(5, 5));
  await player.click(0, 0);
  expect((await gameOf(player)).gameConfig).toMatchObject({ mines: 3, firstClick: "opening" });
});

test("a game that is created while another page is shown is there after Back", async () => {
  const player = await visit();
  await player.openLayout();
  const release = await player.holdRequests();
  await player.click(0, 0);
  await player.follow("Help");
  await player.sees("How to play");
  const played = player.page.waitForResponse("**/game?*");
  release();
  await played;
  await player.page.goBack();
  await player.seesRows(OPENED);
  expect(player.page.url()).toContain("#/game/");
});

test("the Leaderboard tab opens on the board that is being played", async () => {
  const player = await visit();
  await player.button("Expert").click();
  await player.withOption("No guessing", (field) => field.check());
  await player.follow("Leaderboard");
  expect(player.page.url()).toContain("#/leaderboard/expert-no-guess");
});
