import { expect, test } from "vitest";
import { gameOf } from "../support/http.ts";
import { nearTheEnd, newAccount, peek, rankableGame } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";

const server = useServer();
const visit = useBrowser(server);
const LONG_AGO = Date.UTC(2025, 2, 14, 12);

test("it shows this week, all time and any past daily, and a replay names its player", async () => {
  const now = Date.now();
  setClock(LONG_AGO);
  const veteran = await newAccount(server, "veteran");
  const { gameId, gameConfig } = (await veteran.post("/daily")).body;
  const wins = [
    await nearTheEnd(await rankableGame(veteran, { preset: "beginner" }), "won"),
    await nearTheEnd(gameOf(veteran, gameId), "won", gameConfig.start),
  ];
  setClock(LONG_AGO + 20_000);
  const { threeBV } = (await wins[0]()).body.gameState.stats;
  await wins[1]();

  setClock(now - 30_000);
  const newcomer = await newAccount(server, "newcomer");
  const win = await nearTheEnd(await rankableGame(newcomer, { preset: "beginner" }), "won");
  setClock(now);
  await win();

  const player = await visit("/#/leaderboard", { locale: "en-GB", timezoneId: "UTC" });
  await player.sees("newcomer");
  const [first] = await player.tableRows();
  expect(first.join(" ").replace(/\s+/g, " ")).toBe(
    `1 veteran 14 Mar 2025 20.00 s ${threeBV} ${(threeBV / 20).toFixed(2)} Watch`,
  );

  await player.button("This week").click();
  await player.seesNo("veteran");
  await player.page.reload();
  await player.sees(/1\s+newcomer/);

  await player.page.getByLabel("Board").selectOption({ label: "Daily, another day" });
  await player.page.getByLabel("Day", { exact: true }).fill("2025-03-14");
  await player.follow("Watch veteran");
  await player.sees("Daily board, by veteran, 14 Mar 2025.");
});

test("a player sees their own rank, and a win without flags has a board of its own", async () => {
  const now = Date.now();
  const accounts = {};
  for (const [name, seconds] of Object.entries({ flagger: 100, purist: 200 })) {
    setClock(now - seconds * 1000);
    accounts[name] = await newAccount(server, name);
    const game = await rankableGame(accounts[name], { preset: "intermediate" });
    if (name === "flagger") await game.post("flag", (await peek(game.id)).mines[0]);
    const win = await nearTheEnd(game, "won");
    setClock(now);
    await win();
  }
  const player = await visit("/#/leaderboard/intermediate", { account: accounts.purist });
  await player.sees(/and your rank is 2\..*flagger/s);
  await player.page.getByLabel("No flags").check();
  await player.sees(/and your rank is 1\..*purist/s);
  await player.seesNo("flagger");
  await player.page.getByLabel("Bots").check();
  await player.sees("You have no win here yet.");
  expect(player.page.url()).toMatch(/intermediate-no-flag-bot$/);
});

test("a daily board has one date in every zone, and says when the day turns there", async () => {
  const now = Date.now();
  const morning = Date.UTC(2025, 3, 2, 1);
  setClock(morning);
  const account = await newAccount(server, "early");
  const { gameId, gameConfig } = (await account.post("/daily")).body;
  const win = await nearTheEnd(gameOf(account, gameId), "won", gameConfig.start);
  setClock(morning + 60_000);
  await win();
  setClock(now);

  const zone = { locale: "en-GB", timezoneId: "Pacific/Honolulu" };
  const player = await visit("/#/leaderboard/daily-2025-04-02", zone);
  await player.sees(/early\s+15:01.*the day turns at 14:00 your time/s);
  await player.follow("Watch early");
  await player.sees("Daily board, by early, 2 Apr 2025.");
});
