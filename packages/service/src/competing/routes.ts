import { routes } from "@minesweeper/contract/competing";
import { gameAnswer, newGameReply } from "../games/answers.ts";
import { gameRequestOf, getReplay } from "../games/read.ts";
import { endpoints } from "../handler.ts";
import type { Lambda } from "../platform/endpoint.ts";
import { ApiError } from "../platform/errors.ts";
import { LIST_INDEX } from "../platform/schema.ts";
import { playDaily } from "./daily.ts";
import { getLeaderboard } from "./leaderboards.ts";
import { getRankedReplay, withNames } from "./replays.ts";

export const competing: Lambda = {
  actions: ["GetItem", "PutItem", "Query", "BatchGetItem"],
  indexes: [LIST_INDEX],
  endpoints: endpoints(routes, {
    async getReplay(request, services) {
      const replay = await getReplay(services, gameRequestOf(request));
      return { status: 200, body: await withNames(services, replay) };
    },

    async getLeaderboard({ params, query, session }, services) {
      return {
        status: 200,
        body: await getLeaderboard(services, params.board, query, session?.player),
      };
    },

    async getRankedReplay({ params }, services) {
      return { status: 200, body: await getRankedReplay(services, params.replayId) };
    },

    async playDaily({ session: { player }, query }, services) {
      if (player.kind === "guest") {
        throw new ApiError(
          "forbidden",
          "The daily board gives each account one try, so a guest must sign up.",
        );
      }
      const { game, isNew } = await playDaily(services, player.id);
      return newGameReply(gameAnswer(game, query.view), isNew, services.settings);
    },
  }),
};
