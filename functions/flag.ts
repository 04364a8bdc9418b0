// POST /game/{gameId}/flag: loads a game, flags a cell, and saves the game if its version is unchanged.
import { routes } from "@minesweeper/contract/games";
import { lambdaHandler } from "@minesweeper/service/app";
import { stateAfter } from "@minesweeper/service/games/answers";
import { playMoves } from "@minesweeper/service/games/play";
import { gameRequestOf } from "@minesweeper/service/games/read";
import { endpoint } from "@minesweeper/service/handler";
import type { Lambda } from "@minesweeper/service/platform/endpoint";

export const flag: Lambda = {
  // Telling a room who is there takes a batch of reads.
  actions: ["GetItem", "BatchGetItem", "PutItem"],
  postsToSockets: true,
  endpoints: [
    endpoint(routes.flag, async (request, services) => {
      const { x, y } = request.body;
      const change = await playMoves(services, gameRequestOf(request), [{ kind: "flag", x, y }]);
      return { status: 200, body: { gameState: stateAfter(change, request) } };
    }),
  ],
};

export const handler = lambdaHandler(process.env, flag);
