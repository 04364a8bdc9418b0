import { inRows, isOver, type Move } from "@minesweeper/engine";
import { replaceGame } from "../../games/create.ts";
import type { GameRequest, Snapshot } from "../../games/game.ts";
import { playMoves } from "../../games/play.ts";
import { gameRequest, getGame } from "../../games/read.ts";
import { deleteGame } from "../../games/remove.ts";
import { endpoints, type Handler } from "../../handler.ts";
import type { Lambda, Reply, Request } from "../../platform/endpoint.ts";
import { type ApiError, onError } from "../../platform/errors.ts";
import { digest } from "../../platform/keys.ts";
import {
  errorReply,
  openEvenIfFlagged,
  sentencesOf,
  speaking,
  type Target,
  targetAt,
  toggleFlag,
  withMinesAs,
} from "../protocol.ts";
import { type BoardGame, routes } from "./contract.ts";

/** Each session has one game, whose id is the session's name. */
function sessionGame(request: Request): GameRequest {
  return gameRequest("board", sessionName(request), request);
}

/** The prefixes keep any value of the header from naming an account's board. */
function sessionName({ session, headers }: Request): string {
  if (session) return `account-${session.player.id}`;
  const named = headers["x-session-id"];
  return named ? `session-${digest(named)}` : "shared";
}

function playing(movesFor: (target: Target) => Move[]): Handler<typeof routes.boardPlay> {
  return async (request, services) => {
    const { line, column } = request.body;
    const { after } = await playMoves(services, sessionGame(request), (view) =>
      movesFor(targetAt(view, ["line", line], ["column", column])),
    );
    return after.view.status === "lost"
      ? errorReply(400, "Hit a bomb")
      : { status: 200, body: boardJson(after) };
  };
}

export const board: Lambda = {
  actions: ["GetItem", "PutItem", "Query", "BatchWriteItem", "DeleteItem"],
  endpoints: speaking(
    refuse,
    endpoints(routes, {
      async boardCreate(request, services) {
        const { width, height, bombs_count: mines } = request.body;
        const game = await replaceGame(services, sessionGame(request), {
          width,
          height,
          mines,
          firstClick: "safe",
        });
        return { status: 201, body: boardJson(game) };
      },

      async boardGet(request, services) {
        return { status: 200, body: boardJson(await getGame(services, sessionGame(request))) };
      },

      async boardStatus(request, services) {
        const game = await getGame(services, sessionGame(request)).catch(
          onError("not_found", () => undefined),
        );
        return { status: 200, body: { playing: game !== undefined && !isOver(game.view) } };
      },

      boardFlag: playing(toggleFlag),
      boardPlay: playing(openEvenIfFlagged),

      async boardDelete(request, services) {
        await deleteGame(services, sessionGame(request)).catch(onError("not_found", () => {}));
        return { status: 204 };
      },
    }),
  ),
};

function refuse(error: ApiError, routeId: string): Reply {
  if (routeId === routes.boardCreate.id) {
    return {
      status: 422,
      body: { base: sentencesOf(error).map((sentence) => withMinesAs("bombs_count", sentence)) },
    };
  }
  if (error.code === "game_over") return errorReply(400, "Game Over");
  if (error.code !== "not_found") return errorReply(400, error.message);
  return errorReply(
    routeId === routes.boardGet.id ? 404 : 400,
    "There is no board. Make one with POST /board.",
  );
}

function boardJson({ id, firstVersion, view }: Snapshot): BoardGame {
  // Ids of 24 hex digits, as these clients know them. They change with the board, and only then.
  const stem = Buffer.from(digest(`${id} ${firstVersion}`), "base64url").toString("hex", 0, 10);
  const idOf = (line: number, column: number): string =>
    stem + Buffer.of(line, column).toString("hex");

  return {
    _id: idOf(0, 0),
    height: view.config.height,
    width: view.config.width,
    bombs_count: view.config.mines,
    playing: !isOver(view),
    lines: inRows(view.config, view.cells).map((cells, y) => ({
      _id: idOf(y + 1, 0),
      cells: cells.map(({ mine, number, mark, open }, x) => ({
        _id: idOf(y + 1, x + 1),
        bomb: mine,
        close_bombs: number,
        flag: mark === "flag",
        discovered: open,
      })),
    })),
  };
}
