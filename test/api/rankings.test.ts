// Which boards a win is listed on, a player's own rank, and what an operator does about cheats.
import { expect, test } from "vitest";
import { expectProblem, times } from "../support/http.ts";
import { newAccount, peek, rankableGame } from "../support/players.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
const operator = server.with(OPERATOR);
const mineOn = async (player, board, query = "") =>
  (await player.get(`/leaderboard/${board}${query}`)).body.mine;
const BOARDS = ["", "-no-flag", "-bot", "-no-flag-bot"].map((suffix) => `intermediate${suffix}`);
const timesOf = (player) =>
  Promise.all(BOARDS.map(async (board) => (await mineOn(player, board))?.elapsedMs ?? null));

/** Wins in `ms`. With `together` it sends its moves in batches, and otherwise each at a time of its own. */
async function win(player, ms, { flag = false, together = 0 } = {}) {
  const start = Date.now();
  setClock(start);
  const game = await rankableGame(player, { preset: "intermediate" });
  const { mines } = await peek(game.id);
  if (flag) await game.post("flag", mines[0]);
  let { covered, isolated } = await peek(game.id);
  // A cell that touches no zero opens only itself, so one such is kept for the end.
  const last = isolated.pop();
  const batch = isolated.slice(0, together + 1).map((cell) => ({ kind: "reveal", ...cell }));
  setClock(start + 1);
  await game.post("moves", { moves: batch });
  for (let step = 2; ; step++) {
    ({ covered } = await peek(game.id));
    const next = covered.filter(({ x, y }) => x !== last.x || y !== last.y);
    if (next.length === 0) break;
    setClock(start + step);
    await game.post("moves", {
      moves: (together ? next : next.slice(0, 1)).map((cell) => ({ kind: "reveal", ...cell })),
    });
  }
  setClock(start + ms);
  expect((await game.post("reveal", last)).body.gameState.status).toBe("won");
}

test("a win without a flag is on two boards, and one sent in batches goes to the bots however slow", async () => {
  const player = await newAccount(server);
  await win(player, 60_000, { flag: true });
  expect(await timesOf(player)).toEqual([60_000, null, null, null]);
  await win(player, 70_000);
  await win(player, 50_000, { together: 10 });
  expect(await timesOf(player)).toEqual([60_000, 70_000, 50_000, 50_000]);
  expect((await mineOn(player, BOARDS[1], "?week=current")).elapsedMs).toBe(70_000);
  expect((await player.get("/me")).body.stats.intermediate.averageMs).toBe(60_000);

  await operator.delete(`/admin/leaderboard/${BOARDS[0]}/${player.playerId}`);
  expect(await timesOf(player)).toEqual([null, null, 50_000, 50_000]);
});

test("an operator sees what speaks against a win, and moves it to the bots with its replay", async () => {
  const player = await newAccount(server);
  await win(player, 40_000, { flag: true });
  await win(player, 30_000);
  const { replayId } = await mineOn(player, BOARDS[0]);
  const { wins } = (await operator.get(`/admin/leaderboard/${BOARDS[0]}`)).body;
  const reviewed = wins.find((one) => one.replayId === replayId);
  expect(reviewed).toMatchObject({ sharedTimes: 0, accountDays: 0 });
  expect(reviewed.concerns).toContain("The account was under a day old.");
  expect(reviewed.paceVariation).toBeGreaterThan(1);

  const bot = (board) => operator.post(`/admin/leaderboard/${board}/${player.playerId}/bot`);
  expect((await bot(BOARDS[0])).status).toBe(204);
  expect(await timesOf(player)).toEqual([40_000, null, 30_000, 30_000]);
  expect((await mineOn(player, BOARDS[0], "?week=current")).elapsedMs).toBe(40_000);
  expect((await server.get(`/replay/${replayId}`)).status).toBe(200);
  expectProblem(await bot(BOARDS[1]), 404, "not_found", "no win");
  expectProblem(await bot(BOARDS[2]), 400, "invalid_request", "already");
});

test("a player's rank is exact up to 10,000, and `players` takes ids", async () => {
  const [player, rival] = [await newAccount(server), await newAccount(server)];
  const put = (id, elapsedMs) =>
    server.putItem({
      format: 3,
      pk: `standing#expert#${id}`,
      sk: "standing",
      ...{ elapsedMs, threeBV: 100, replayId: "00000000-0000-4000-8000-000000000000", wonAt: 0 },
      pk2: "leaderboard#expert",
      sk2: `${String(elapsedMs).padStart(14, "0")}#00000000000000#00000000`,
    });
  // A DynamoDB server would take minutes over ten thousand.
  const faster = process.env.DYNAMODB_ENDPOINT ? 30 : 9999;
  await Promise.all([
    put(player.playerId, 20_000),
    put(rival.playerId, 20_001),
    ...times(faster, (n) => put(`faster-${n}`, n)),
  ]);
  expect((await mineOn(player, "expert")).rank).toBe(faster + 1);
  expect((await mineOn(rival, "expert")).rank).toBe(faster < 9999 ? faster + 2 : null);
  expect(
    (await mineOn(rival, "expert", `?limit=1&players=${player.playerId},${rival.username}`)).rank,
  ).toBe(2);
});
