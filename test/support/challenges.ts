import { expect } from "vitest";
import { gameOf } from "./http.ts";
import { peek } from "./players.ts";
import { setClock } from "./server.ts";

/** No first reveal can win on it, as one could on a beginner's board. */
export const BOARD = { preset: "intermediate" };

export async function newChallenge(organiser, settings = {}) {
  const { status, text, body } = await organiser.post("/challenge", {
    ...(!settings.levels && BOARD),
    ...settings,
  });
  expect(status, text).toBe(201);
  const path = `/challenge/${body.challengeId}`;

  const challenge = {
    ...body,
    path,
    /** `board` is a number, or `[board, try]`. */
    async begin(player, at = 0) {
      const [board, attempt] = [at].flat();
      const answer = await player.post(`${path}/games`, { board, try: attempt });
      expect(answer.status, answer.text).toBeLessThan(300);
      return gameOf(player, answer.body.gameId);
    },
    /** Opens a board, and returns the request that wins or loses it. */
    async nearTheEnd(player, board, outcome) {
      const game = await challenge.begin(player, board);
      await game.post("reveal", body.gameConfig.start);
      const { mines, covered } = await peek(game.id);
      const moves = (outcome === "won" ? covered : mines).map((at) => ({ kind: "reveal", ...at }));
      return Object.assign(() => game.post("moves", { moves }), { game });
    },
    async finish(player, board, outcome, elapsedMs = 1000) {
      setClock(Date.now() + 1);
      const end = await challenge.nearTheEnd(player, board, outcome);
      setClock(Date.now() + elapsedMs);
      expect((await end()).body.gameState.status).toBe(outcome);
      return end.game;
    },
    /** Each entry as `[username, played, won, totalMs]`. */
    async scores(reader = organiser) {
      const { entries } = (await reader.get(`${path}/standings?limit=100`)).body;
      return entries.map(({ username, played, won, totalMs }) => [username, played, won, totalMs]);
    },
    winners: async (board) =>
      (await organiser.get(`${path}/standings?board=${board}`)).body.entries,
    results: async ({ playerId }) =>
      (await organiser.get(`${path}/results/${playerId}?limit=100`)).body.results,
  };
  return challenge;
}
