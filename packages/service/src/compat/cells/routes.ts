import { type CellView, inRows, isOver, type PlayerView, viewOf } from "@minesweeper/engine";
import { createGame } from "../../games/create.ts";
import { ownershipOf, PUBLIC, type SavedGame } from "../../games/game.ts";
import { playMoves } from "../../games/play.ts";
import { gameRequest, getGame, listGames } from "../../games/read.ts";
import { endpoints, type Handler } from "../../handler.ts";
import type { Lambda, Reply } from "../../platform/endpoint.ts";
import { type ApiError, ValidationError } from "../../platform/errors.ts";
import { LIST_INDEX, OWNER_INDEX } from "../../platform/schema.ts";
import {
  errorReply,
  listReply,
  numericId,
  openEvenIfFlagged,
  speaking,
  targetAt,
  whileItFits,
} from "../protocol.ts";
import { type CellsCell, type CellsGame, routes } from "./contract.ts";

const api = "cells";

function listing(
  path: string,
  status?: "unfinished" | "finished",
): Handler<typeof routes.cellsList> {
  return async ({ session, query }, services) => {
    const request = { api, owner: session?.player.id ?? PUBLIC, status, ...query };
    const page = await listGames(
      services,
      request,
      whileItFits(({ id, game }: SavedGame) => gameJson(id, viewOf(game, services.clock()))),
    );
    return listReply(page, services.settings.publicUrl + path, query.limit);
  };
}

const move: Handler<typeof routes.cellsPut> = async (request, services) => {
  const { id, row, col } = request.params;
  const { mark } = request.body;
  const { after } = await playMoves(services, gameRequest(api, id, request), (view) => {
    const target = targetAt(view, ["row", row], ["col", col]);
    if (!mark) return openEvenIfFlagged(target);
    return [{ kind: mark === "none" ? "unmark" : mark, x: col, y: row }];
  });
  return { status: 200, body: gameJson(id, after.view) };
};

export const cells: Lambda = {
  actions: ["GetItem", "PutItem", "BatchGetItem"],
  indexes: [OWNER_INDEX, LIST_INDEX],
  endpoints: speaking(
    refuse,
    endpoints(routes, {
      async cellsCreate({ body: { rows: height, cols: width, mines }, session }, services) {
        const owned = session ? ownershipOf(session, api) : { api, owner: PUBLIC };
        const { created } = await createGame(
          services,
          owned,
          { width, height, mines, firstClick: "safe" },
          numericId,
        );
        const location = `${services.settings.publicUrl}/games/${created.id}`;
        return { status: 201, body: gameJson(created.id, created.view), headers: { location } };
      },

      cellsList: listing(routes.cellsList.path),
      cellsListUnfinished: listing(routes.cellsListUnfinished.path, "unfinished"),
      cellsListFinished: listing(routes.cellsListFinished.path, "finished"),

      async cellsGet(request, services) {
        const { id, view } = await getGame(services, gameRequest(api, request.params.id, request));
        return { status: 200, body: gameJson(id, view) };
      },

      async cellsGetCell(request, services) {
        const { id, row, col } = request.params;
        const { view } = await getGame(services, gameRequest(api, id, request));
        return { status: 200, body: cellJson(targetAt(view, ["row", row], ["col", col]).cell) };
      },

      cellsPut: move,
      cellsPatch: move,
    }),
  ),
};

function refuse(error: ApiError, routeId: string): Reply {
  if (routeId !== routes.cellsCreate.id)
    return errorReply(error.code === "not_found" ? 404 : 422, error.message);
  const errors =
    error instanceof ValidationError ? error.errors : [{ field: "body", sentence: error.message }];
  return {
    status: 422,
    body: Object.fromEntries(errors.map(({ field, sentence }) => [field, [sentence]])),
  };
}

function gameJson(id: string, view: PlayerView): CellsGame {
  return {
    id: Number(id),
    status: statusOf(view),
    result: view.status === "won" || view.status === "lost" ? view.status : null,
    rows: view.config.height,
    cols: view.config.width,
    mines: view.config.mines,
    board: inRows(view.config, view.cells.map(cellJson)),
    created_at: new Date(view.createdAt).toISOString(),
    updated_at: new Date(view.updatedAt).toISOString(),
  };
}

function cellJson({ mark, number, mine, open }: CellView): CellsCell {
  return { mark, value: number, mine, open };
}

function statusOf(view: PlayerView): CellsGame["status"] {
  if (isOver(view)) return "finished";
  return view.status === "new" ? "not_started" : "in_progress";
}
