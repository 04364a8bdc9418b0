import { isWeek, weekOf } from "@minesweeper/service/competing/weeks";
import { beforeEach, describe, expect, test } from "vitest";
import { expectProblem, times } from "../support/http.ts";
import { nearTheEnd, newAccount, PASSWORD, rankableGame } from "../support/players.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
/** A Monday, and the first moment of 2027-W01. */
const MONDAY = Date.UTC(2027, 0, 4);

beforeEach(() => server.emptyTable());

/** Gives the id of the win's replay, if it is the player's best of its week. */
async function winAt(player, wonAt, elapsedMs, preset = "beginner") {
  setClock(wonAt - elapsedMs);
  const win = await nearTheEnd(await rankableGame(player, { preset }), "won");
  setClock(wonAt);
  await win();
  return (await player.get(`/leaderboard/${preset}?week=current`)).body.mine.replayId;
}

async function timesOn(query) {
  const { entries } = (await server.get(`/leaderboard/${query}`)).body;
  return entries.map(({ rank, username, elapsedMs }) => `${rank} ${username} ${elapsedMs}`);
}

describe("a week's leaderboard", () => {
  test("has the best wins of that week, also those that are nobody's best ever", async () => {
    const [a, b] = [await newAccount(server, "a"), await newAccount(server, "b")];
    await winAt(a, MONDAY - 1, 10_000);
    const replayId = await winAt(a, MONDAY, 30_000);
    await winAt(a, MONDAY + 50_000, 40_000);
    await winAt(b, MONDAY + 90_000, 20_000);

    expect(await timesOn("beginner")).toEqual(["1 a 10000", "2 b 20000"]);
    expect(await timesOn("beginner?week=2026-w53")).toEqual(["1 a 10000"]);
    expect(await timesOn("beginner?week=current")).toEqual(["1 b 20000", "2 a 30000"]);
    expect(await timesOn("beginner?week=2027-W02")).toEqual([]);

    const shown = { playerId: a.playerId, username: "a", wonAt: "2027-01-04T00:00:00.000Z" };
    expect((await a.get("/leaderboard/beginner?week=Current&limit=1")).body).toMatchObject({
      week: "2027-W01",
      mine: { ...shown, rank: 2, elapsedMs: 30_000 },
    });
    expect((await server.get(`/replay/${replayId}`)).body).toMatchObject(shown);
    expect((await a.get("/me/export")).body.standings).toMatchObject([
      { board: "beginner-no-flag", week: "2027-W01" },
      { board: "beginner-no-flag", week: "2026-W53" },
      { board: "beginner-no-flag", elapsedMs: 10_000 },
      { board: "beginner", week: "2027-W01" },
      { board: "beginner", week: "2026-W53" },
      { board: "beginner", elapsedMs: 10_000 },
    ]);
  });

  test("of a daily board is that board's, in the week of its day", async () => {
    setClock(MONDAY);
    const player = await newAccount(server, "a");
    const { gameId, gameConfig } = (await player.post("/daily")).body;
    const game = { id: gameId, post: (to, body) => player.post(`/game/${gameId}/${to}`, body) };
    const win = await nearTheEnd(game, "won", gameConfig.start);
    setClock(MONDAY + 60_000);
    await win();
    expect(await timesOn("daily-2027-01-04?week=current")).toEqual(["1 a 60000"]);
    expect(await timesOn("daily-2027-01-04?week=2026-W53")).toEqual([]);
  });

  test.each(["2027-W53", "2027-W00", "2027-W1", "last"])("%j does not exist", async (week) => {
    const answer = await server.get(`/leaderboard/expert?week=${week}`);
    expectProblem(answer, 400, "invalid_request", "week must be");
  });

  test("follows ISO 8601 around each new year", () => {
    const weeks = {
      "2021-01-03T23:59:59.999Z": "2020-W53",
      "2021-01-04T00:00:00.000Z": "2021-W01",
      "2024-12-29T23:59:59.999Z": "2024-W52",
      "2024-12-30T00:00:00.000Z": "2025-W01",
      "2026-01-01T12:00:00.000Z": "2026-W01",
      "2028-01-02T12:00:00.000Z": "2027-W52",
    };
    expect(Object.keys(weeks).map((time) => weekOf(Date.parse(time)))).toEqual(
      Object.values(weeks),
    );
    const years = times(13, (index) => 2020 + index);
    expect(years.filter((year) => isWeek(`${year}-W53`))).toEqual([2020, 2026, 2032]);
  });
});

test("chosen players are ranked among themselves", async () => {
  for (const [index, name] of ["a", "Zoë", "c", "d"].entries()) {
    await winAt(await newAccount(server, name), MONDAY, 10_000 + index);
  }
  await newAccount(server, "idle");
  const query = `beginner?players=${encodeURIComponent("D, zoë,d,idle,nobody,")}`;
  expect(await timesOn(query)).toEqual(["1 Zoë 10001", "2 d 10003"]);
  const { nextCursor } = (await server.get(`/leaderboard/${query}&limit=1`)).body;
  expect(await timesOn(`${query}&week=current&cursor=${nextCursor}`)).toEqual(["2 d 10003"]);
  const tooMany = await server.get(`/leaderboard/beginner?players=${times(51, String)}`);
  expectProblem(tooMany, 400, "invalid_request", "up to 50 names");
});

test("a new name shows at once, and a deleted player's weeks go too", async () => {
  const player = await newAccount(server, "before");
  const replayId = await winAt(player, MONDAY, 10_000);
  await player.patch("/me", { username: "after" });
  for (const query of ["beginner", "beginner?week=current", "beginner?players=after"]) {
    expect(await timesOn(query)).toEqual(["1 after 10000"]);
  }
  expect(await timesOn("beginner?players=before")).toEqual([]);
  expect((await server.get(`/replay/${replayId}`)).body.username).toBe("after");

  await player.delete("/me", { password: PASSWORD });
  expect(await server.itemsAbout(replayId)).toEqual([]);
});

test("striking takes a player's standings and replays on one board, and no other", async () => {
  const [cheat, other] = [await newAccount(server, "cheat"), await newAccount(server, "other")];
  const struck = [
    await winAt(cheat, MONDAY - 1, 30_000),
    await winAt(cheat, MONDAY + 30_000, 20_000),
    await winAt(cheat, MONDAY + 60_000, 10_000),
  ];
  const kept = [
    await winAt(cheat, MONDAY + 200_000, 90_000, "intermediate"),
    await winAt(other, MONDAY + 300_000, 40_000),
  ];
  await server.delete(`/admin/leaderboard/beginner/${cheat.playerId}`, undefined, OPERATOR);

  for (const replayId of struck) expect(await server.itemsAbout(replayId)).toEqual([]);
  for (const replayId of kept) expect((await server.get(`/replay/${replayId}`)).status).toBe(200);
  expect(await timesOn("beginner?week=current")).toEqual(["1 other 40000"]);
  expect(await timesOn("intermediate?week=current")).toEqual(["1 cheat 90000"]);
});
