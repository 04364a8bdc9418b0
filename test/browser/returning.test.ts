import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { gameOf } from "../support/http.ts";
import { newAccount } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { covered, LAYOUT, OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

async function withRunningGame(options) {
  const player = await visit("/", options);
  await player.startLayout();
  return player;
}

test("Help, Play, one move, Back, Back and Play lead to the same game", async () => {
  const player = await visit();
  await player.follow("Help");
  await player.follow("Play");
  await player.click(4, 4);
  await player.seesCell(4, 4, "empty");
  const played = await player.rows();
  await player.page.goBack();
  await player.sees("How to play");
  await player.page.goBack();
  await player.follow("Play");
  await player.seesRows(played);
});

test("the running game is there after a reload on Help, a visit to /docs and in a second tab", async () => {
  const player = await withRunningGame();
  await player.follow("Help");
  await player.page.reload();
  await player.follow("Play");
  await player.seesRows(OPENED);

  await player.page.goto("/docs");
  await player.page.goto("/");
  await player.seesRows(OPENED);
  await (await player.newTab("/")).seesRows(OPENED);
});

test("a mistyped link says so, and offers the way back to the running game", async () => {
  const player = await withRunningGame();
  for (const id of [randomUUID(), "..", "", "abc"]) {
    await player.page.goto(`/#/game/${id}`);
    await player.sees("No game at this address");
    await player.wayBack().click();
    await player.seesRows(OPENED);
  }
});

test("a link works with punctuation or a query after it, and in capitals", async () => {
  const game = await server.newGame({ layout: LAYOUT });
  await game.post("reveal", { x: 0, y: 0 });
  const player = await visit();
  for (const id of [`${game.id}.`, `${game.id})`, `${game.id}?utm=1`, game.id.toUpperCase()]) {
    await player.page.goto("/health");
    await player.page.goto(`/#/game/${id}`);
    await player.seesRows(OPENED);
  }
});

test("a running game that has been deleted gives way to a fresh board", async () => {
  const player = await withRunningGame();
  const { path } = await player.game();
  await player.page.goto("/health");
  await (await player.api()).delete(path);
  await player.page.goto("/");
  await player.seesRows(covered(9, 9));
  expect(await player.wayBack().count()).toBe(0);
});

test.each([
  ["N", (player) => player.press("n")],
  ["the current level", (player) => player.button("Beginner").click()],
])("after %s, the game that was left is on offer, even after a reload", async (_, leave) => {
  const player = await visit();
  await player.click(4, 4);
  await player.seesCell(4, 4, "empty");
  const left = await player.rows();
  await leave(player);
  await player.seesRows(covered(9, 9));
  await player.page.reload();
  await player.sees(/Back to your game: Beginner, \d+%/);
  await player.wayBack().click();
  await player.seesRows(left);
});

test("No guessing leaves a running game alone, and after Back still tells the next board", async () => {
  const player = await withRunningGame();
  await player.withOption("No guessing", (field) => field.check());
  await player.sees("from your next board on");
  expect(await player.rows()).toEqual(OPENED);

  await player.button("Expert").click();
  await player.page.goBack();
  await player.seesRows(OPENED);
  expect(await player.withOption("No guessing", (field) => field.isChecked())).toBe(true);
  await player.press("n");
  await player.sees("5×5, 3 mines, no-guess");
});

test("Resume shows the board and the clock of a game that went on in another browser", async () => {
  const account = await newAccount(server);
  setClock(Date.now());
  const player = await withRunningGame({ account });
  const elsewhere = gameOf(account, await player.gameId());
  await player.follow("Games");
  await player.sees("In play");
  await player.stopClock();
  await elsewhere.post("reveal", { x: 4, y: 0 });
  setClock(Date.now() + 20 * 60_000);
  await player.follow("Resume");
  await player.seesRows(OPENED.with(0, "001.1"));
  expect(await player.time()).toBe("20:00");
});

test("a guest's games are listed with their progress, and can be filtered and deleted", async () => {
  const player = await withRunningGame();
  const id = await player.gameId();
  await player.startLayout();
  await player.click(4, 4);
  await player.sees("You hit a mine");
  await player.follow("Games");
  await player.sees(/Lost, 77%.*In play, 77%/s);

  await player.button("Unfinished").click();
  await player.seesNo("Lost,");
  await player.button("Delete game").click();
  await player.button("Delete").click();
  await player.sees("You have no unfinished games");
  expect((await (await player.api()).get(`/game/${id}`)).status).toBe(404);
});

test("an unfinished game stays in Games after fifty others", async () => {
  const player = await withRunningGame();
  const guest = await player.api();
  for (let count = 0; count < 50; count++) await guest.newGame({ preset: "beginner" });
  await player.follow("Games");
  for (const rows of [20, 40]) {
    await expect.poll(player.tableRows).toHaveLength(rows);
    await player.button("Show more").click();
  }
  await player.sees("In play, 77%");
});
