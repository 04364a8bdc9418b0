// GET /game/{gameId}: loads a game and shows the player's view of it, unless the caller has that already.
import { routes } from "@minesweeper/contract/games";
import { lambdaHandler } from "@minesweeper/service/app";
import { gameAnswer } from "@minesweeper/service/games/answers";
import { gameRequestOf, getGame } from "@minesweeper/service/games/read";
import { endpoint } from "@minesweeper/service/handler";
import { type Lambda, unlessCached } from "@minesweeper/service/platform/endpoint";
import { digest } from "@minesweeper/service/platform/keys";

export const get: Lambda = {
  actions: ["GetItem"],
  endpoints: [
    endpoint(routes.getGame, async (request, services) => {
      const game = await getGame(services, gameRequestOf(request));
      // More than the version goes in, since a concealed game can open, or its room get another host.
      const { id: _id, view: _view, ...rest } = game;
      const tag = digest(JSON.stringify(rest));
      return unlessCached(request, tag, () => ({
        status: 200,
        body: gameAnswer(game, request.query.view),
      }));
    }),
  ],
};

export const handler = lambdaHandler(process.env, get);
