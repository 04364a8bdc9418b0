import { expect, test } from "vitest";
import { gameOf } from "../support/http.ts";
import { newAccount, PASSWORD, peek } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";

const server = useServer();
const visit = useBrowser(server);

const NEXT =
  /The next daily board comes in (\d+ h \d+ min|\d+ minutes?), at \d+:\d\d.* your time\./;

async function onTheDailyBoard() {
  const account = await newAccount(server);
  const player = await visit("/", { account });
  await player.button("Daily").click();
  const game = gameOf(account, await player.gameId());
  const { start } = (await account.get(game.path)).body.gameConfig;
  async function begin() {
    await player.click(start.x, start.y);
    await player.seesCell(start.x, start.y, /^empty$/);
  }
  return { player, game, start, begin };
}

test("the daily board needs an account, and signing in leads on to it", async () => {
  const guest = await visit();
  await guest.button("Daily").click();
  await guest.sees("sign in first");
  await guest.submit({ Username: (await newAccount(server)).username, Password: PASSWORD });
  await guest.sees("One try a day");
  await guest.seesNo("sign in first");
});

test("it starts at the ringed cell, and is on offer after another board is chosen", async () => {
  const { player, game, start, begin } = await onTheDailyBoard();
  await player.seesCell(start.x, start.y, "start here");
  await player.click(15 - start.x, start.y);
  await player.sees("This board starts at the ringed cell");
  await begin();

  await player.button("Beginner").click();
  await player.sees("Back to your game: Daily board");
  await player.button("Daily").click();
  expect(await player.gameId()).toBe(game.id);
});

test("a pause, a hint and the odds ask before they spend the day's try", async () => {
  const { player, game, begin } = await onTheDailyBoard();
  await begin();
  for (const key of ["p", "h", "o"]) {
    await player.press(key);
    await player.sees("Give up today's ranking?");
    await player.button("Cancel").click();
    await player.seesNo("Give up");
  }
  expect(await game.state()).toMatchObject({ status: "playing", ranked: true });

  await player.press("h");
  await player.button("Show anyway").click();
  await player.sees(/(A|it) is safe/);
  // There is nothing left to ask about.
  await player.press("p");
  await player.sees("Resume");
});

test("after the try it says when the next comes, and that a new game is an ordinary one", async () => {
  const { player, game, begin } = await onTheDailyBoard();
  await begin();
  const [{ x, y }] = (await peek(game.id)).mines;
  await player.click(x, y);
  await player.sees(NEXT);
  await player.sees(/its mines and your replay stay hidden until .*\d/);
  expect((await player.rows()).join("")).not.toContain("*");
  await player.seesNo(/Play again|Retry|Save/);
  await player.button("Ordinary game").click();
  await player.seesNo(NEXT);

  await player.button("Daily").click();
  await player.sees("You have had today's try. The next daily board comes in");
});
