// POST /game: makes a game and saves it as version 1. Its mines are laid at the first reveal.
import { routes } from "@minesweeper/contract/games";
import { lambdaHandler } from "@minesweeper/service/app";
import { gameAnswer, newGameReply } from "@minesweeper/service/games/answers";
import { createGame } from "@minesweeper/service/games/create";
import { creatorOf } from "@minesweeper/service/games/game";
import { endpoint } from "@minesweeper/service/handler";
import type { Lambda } from "@minesweeper/service/platform/endpoint";

export const create: Lambda = {
  actions: ["GetItem", "PutItem"],
  needsWholeCore: true,
  endpoints: [
    endpoint(routes.createGame, async ({ body, query, session }, services) => {
      const { created, repeated, ...played } = await createGame(services, creatorOf(session), body);
      const answer = { ...gameAnswer(created, query.view), ...played };
      return newGameReply(answer, !repeated, services.settings);
    }),
  ],
};

export const handler = lambdaHandler(process.env, create);
