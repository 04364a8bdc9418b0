import { routes } from "@minesweeper/contract/solving";
import { checkPlayable, rowsOf, tick } from "@minesweeper/engine";
import { analyse, hintFor, solve } from "@minesweeper/solver";
import { gameState } from "../games/answers.ts";
import { changeGame } from "../games/change.ts";
import type { GameRequest, Snapshot } from "../games/game.ts";
import { gameRequestOf, getReplay } from "../games/read.ts";
import { recordWithdrawal } from "../games/results.ts";
import { endpoints } from "../handler.ts";
import type { Lambda } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import type { Services } from "../services.ts";

export const solving: Lambda = {
  actions: ["GetItem", "BatchGetItem", "PutItem", "Query"],
  needsWholeCore: true,
  postsToSockets: true,
  endpoints: endpoints(routes, {
    async solve({ body }, services) {
      return { status: 200, body: await services.compute(solve, body, services.deadline) };
    },

    async hint(request, services) {
      // The game is marked before anything is told, so no failure can give a hint for free.
      const game = await markAssisted(services, gameRequestOf(request));
      const position = { config: game.view.config, rows: rowsOf(game.view) };
      const hint = await services.compute(hintFor, position, services.deadline);
      return {
        status: 200,
        body: { ...hint, gameState: gameState(game, request.query.view) },
      };
    },

    async analyse(request, services) {
      const replay = await getReplay(services, gameRequestOf(request));
      return { status: 200, body: await services.compute(analyse, replay, services.deadline) };
    },
  }),
};

async function markAssisted(services: Services, request: GameRequest): Promise<Snapshot> {
  // A header cannot hold a line break, so with this prefix no move's key can pass for a hint's.
  const idempotencyKey = request.idempotencyKey && `hint\n${request.idempotencyKey}`;
  const asHint = { ...request, idempotencyKey, intent: "hint" } as const;
  const { after } = await changeGame(services, asHint, async (saved, _, now) => {
    checkPlayable(saved.game);
    await recordWithdrawal(services, saved);
    return saved.hinted ? undefined : { hinted: true, game: tick(saved.game, now) };
  });
  // A retry is not checked again, and the game may have been paused since, which blanks its board.
  if (after.view.status === "paused") {
    throw new ApiError("game_paused", "The game is paused. Resume it to get a hint.");
  }
  return after;
}
