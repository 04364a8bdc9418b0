// GET /game/{gameId}: loads a game and shows the player's view of it, unless the caller has that already.
import { GAME_ACTIONS, routes } from "@minesweeper/contract/games";
import { lambdaHandler } from "@minesweeper/service/app";
import { gameAnswer } from "@minesweeper/service/games/answers";
import { gameRequestOf, getGame } from "@minesweeper/service/games/read";
import { endpoint } from "@minesweeper/service/handler";
import { type Lambda, unlessCached } from "@minesweeper/service/platform/endpoint";

export const get: Lambda = {
  actions: ["GetItem"],
  endpoints: [
    endpoint(routes.getGame, async (request, services) => {
      const game = await getGame(services, gameRequestOf(request));
      // These can change without a new version: a concealed game opens, or a room gets another host.
      const { allows, roomId } = game.description;
      const rest = [
        game.nonce,
        game.concealedUntil && "c",
        roomId && "r",
        allows.length < GAME_ACTIONS.length && allows.join(""),
      ];
      const tag = [game.version, ...rest.filter(Boolean)].join("-");
      return unlessCached(request, tag, () => ({
        status: 200,
        body: gameAnswer(game, request.query.view),
      }));
    }),
  ],
};

export const handler = lambdaHandler(process.env, get);
