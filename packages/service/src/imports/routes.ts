import { routes } from "@minesweeper/contract/imports";
import { gameAnswer, newGameReply } from "../games/answers.ts";
import { saveNewGame } from "../games/create.ts";
import { creatorOf } from "../games/game.ts";
import { endpoint } from "../handler.ts";
import { ApiError } from "../platform/errors.ts";
import { replayed } from "./replay.ts";

export const importGame = endpoint(
  routes.importGame,
  async ({ body, query, session }, services) => {
    const { layout, moves, label, requestKey, assisted, playedAt = Infinity } = body;
    if (playedAt < 0) throw new ApiError("invalid_request", "playedAt must be in 1970 or later.");
    // A device's clock may be ahead, which is no reason to lose its game.
    const played = replayed(body, Math.min(playedAt, services.clock()));
    const game = {
      ...played,
      setting: { kind: "imported" },
      label,
      hinted: assisted || undefined,
      uncounted: true,
    } as const;
    const request = {
      key: requestKey,
      content: [layout, moves.map(({ by: _, ...move }) => move), label],
    };
    const { created, repeated } = await saveNewGame(
      services,
      creatorOf(session),
      request,
      (identity) => ({ ...identity, ...game }),
    );
    return newGameReply(gameAnswer(created, query.view), !repeated, services.settings);
  },
);
