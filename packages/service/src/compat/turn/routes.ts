import { inRows, isOver } from "@minesweeper/engine";
import { createGame } from "../../games/create.ts";
import type { Snapshot } from "../../games/game.ts";
import { ownershipOf } from "../../games/game.ts";
import { playMoves } from "../../games/play.ts";
import { gameRequest } from "../../games/read.ts";
import { endpoints, type Handler } from "../../handler.ts";
import type { Lambda, Reply } from "../../platform/endpoint.ts";
import { ApiError } from "../../platform/errors.ts";
import { errorReply, speaking, targetAt, withMinesAs } from "../protocol.ts";
import { routes, type TurnGame } from "./contract.ts";

const api = "turn";

const create: Handler<typeof routes.turnCreate> = async ({ body, session }, services) => {
  const settings = {
    width: body.width,
    height: body.height,
    mines: body.mines_count,
    firstClick: "safe",
  } as const;
  const { created } = await createGame(services, ownershipOf(session, api), settings);
  return { status: 200, body: gameJson(created) };
};

const reveal: Handler<typeof routes.turnReveal> = async (request, services) => {
  const { game_id, row, col } = request.body;
  const { after } = await playMoves(services, gameRequest(api, game_id, request), (view) => {
    const { x, y, cell } = targetAt(view, ["row", row], ["col", col]);
    if (cell.open)
      throw new ApiError("invalid_request", `The cell at row ${row}, col ${col} is already open.`);
    return [{ kind: "reveal", x, y }];
  });
  return { status: 200, body: gameJson(after) };
};

export const turn: Lambda = {
  actions: ["GetItem", "PutItem"],
  endpoints: speaking(
    refuse,
    endpoints(routes, {
      turnCreate: create,
      turnReveal: reveal,
      turnCreateUnderApi: create,
      turnRevealUnderApi: reveal,
      turnCreateUnderV1: create,
      turnRevealUnderV1: reveal,
    }),
  ),
};

function refuse({ message }: ApiError): Reply {
  return errorReply(400, withMinesAs("mines_count", message));
}

function gameJson({ id, view }: Snapshot): TurnGame {
  const { width, height, mines } = view.config;
  const mineSymbol = view.status === "won" ? "M" : "X";
  const symbols = view.cells.map(({ mine, number }) => (mine ? mineSymbol : String(number ?? " ")));
  return {
    game_id: id,
    width,
    height,
    mines_count: mines,
    completed: isOver(view),
    field: inRows(view.config, symbols),
  };
}
