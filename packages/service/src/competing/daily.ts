// The daily board: a hidden board for each day, which logic alone can finish and which can rank.
import { LEAST_RANKED_THREE_BV } from "@minesweeper/contract";
import { type Game, type GameConfig, layoutOf, PRESETS, threeBV } from "@minesweeper/engine";
import type { Described } from "../games/game.ts";
import { anyCell, type DealtBoard, gameOn, type HiddenBoard } from "../games/hidden-board.ts";
import { dealNoGuessBoard } from "../games/no-guess.ts";
import { describedGame } from "../games/snapshot.ts";
import { dayOf } from "../platform/keys.ts";
import type { Services } from "../services.ts";
import { DAILY_SETTING } from "./kind.ts";

const DAILY: GameConfig = { ...PRESETS.intermediate, firstClick: "opening", noGuess: true };

export async function playDaily(
  services: Services,
  owner: string,
): Promise<{ readonly game: Described; readonly isNew: boolean }> {
  const now = services.clock();
  const begin = (game: Game) => ({ game, setting: DAILY_SETTING });
  const { saved, isNew } = await gameOn(services, boardOfDay(dayOf(now)), owner, begin, now);
  return { game: await describedGame(services, saved, owner, now), isNew };
}

function boardOfDay(day: string): HiddenBoard {
  return {
    name: `daily ${day}`,
    key: { pk: `daily#${day}`, sk: "daily" },
    config: DAILY,
    deal: dealRankableBoard,
  };
}

function dealRankableBoard(): DealtBoard {
  while (true) {
    const start = anyCell(DAILY);
    const minefield = dealNoGuessBoard({ config: DAILY, first: start });
    if (threeBV(DAILY, minefield) >= LEAST_RANKED_THREE_BV.intermediate) {
      return { layout: layoutOf(DAILY, minefield), start };
    }
  }
}
