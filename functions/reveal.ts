// POST /game/{gameId}/reveal: loads a game, opens a cell, and saves the game if its version is unchanged.
import { routes } from "@minesweeper/contract/games";
import { lambdaHandler } from "@minesweeper/service/app";
import { stateAfter } from "@minesweeper/service/games/answers";
import { playMoves } from "@minesweeper/service/games/play";
import { gameRequestOf } from "@minesweeper/service/games/read";
import { endpoint } from "@minesweeper/service/handler";
import type { Lambda } from "@minesweeper/service/platform/endpoint";

export const reveal: Lambda = {
  // The stack makes the function's role and size from these three. Query reads the log of a win that
  // ranks, and BatchGetItem the players of a room.
  actions: ["GetItem", "BatchGetItem", "PutItem", "Query"],
  postsToSockets: true,
  // The first reveal deals the board.
  needsWholeCore: true,
  endpoints: [
    endpoint(routes.reveal, async (request, services) => {
      const { x, y, ifFirst } = request.body;
      const change = await playMoves(services, gameRequestOf(request), [
        { kind: "reveal", x, y, ifFirst },
      ]);
      return {
        status: 200,
        body: { gameState: stateAfter(change, request), skipped: change.skipped },
      };
    }),
  ],
};

export const handler = lambdaHandler(process.env, reveal);
