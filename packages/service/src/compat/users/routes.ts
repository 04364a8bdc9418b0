import {
  type CellView,
  type GameSummary,
  isOver,
  type Move,
  pointOf,
  type Status,
  summaryOf,
} from "@minesweeper/engine";
import { createGame } from "../../games/create.ts";
import type { GameRequest, SavedGame, Snapshot } from "../../games/game.ts";
import { playMoves } from "../../games/play.ts";
import { gameRequest, getGame, listGames } from "../../games/read.ts";
import { endpoints, type Handler } from "../../handler.ts";
import type { Lambda, Reply, Request } from "../../platform/endpoint.ts";
import { type ApiError, onError } from "../../platform/errors.ts";
import { LIST_INDEX, OWNER_INDEX } from "../../platform/schema.ts";
import {
  errorReply,
  listReply,
  numericId,
  openEvenIfFlagged,
  sentencesOf,
  speaking,
  type Target,
  targetAt,
  toggleFlag,
  whileItFits,
} from "../protocol.ts";
import {
  routes,
  type UsersCell,
  type UsersGame,
  type UsersNewGame,
  type UsersSummary,
  type UsersUser,
} from "./contract.ts";
import { findUser, listUsers, recoverUser, registerUser, type User } from "./store.ts";

const api = "users";

/** No account's id holds a colon. */
function ownerOf(userId: string): string {
  return `user:${userId}`;
}

function usersGame(
  request: Request<unknown, unknown, { id: string; gameId: string }>,
): GameRequest {
  const { id, gameId } = request.params;
  return { ...gameRequest(api, gameId, request), caller: ownerOf(id) };
}

const getUser: Handler<typeof routes.usersGet> = async ({ params }, { table }) => ({
  status: 200,
  body: userJson(await findUser(table, params.id)),
});

function playing(movesFor: (target: Target) => Move[]): Handler<typeof routes.usersMark> {
  return async (request, services) => {
    const { id, x_axis, y_axis } = request.params;
    const game = await playMoves(services, usersGame(request), (view) =>
      movesFor(targetAt(view, ["x_axis", x_axis], ["y_axis", y_axis])),
    ).then(
      ({ after }) => after,
      onError("game_over", () => getGame(services, usersGame(request))),
    );
    return { status: 200, body: gameJson(id, game) };
  };
}

export const users: Lambda = {
  actions: ["GetItem", "PutItem", "UpdateItem", "BatchGetItem"],
  indexes: [OWNER_INDEX, LIST_INDEX],
  needsWholeCore: true,
  endpoints: speaking(
    refuse,
    endpoints(routes, {
      async usersSignUp({ body }, services) {
        const user = await registerUser(services, body.username, body.password);
        return { status: 201, body: { ...userJson(user), password_digest: "[redacted]" } };
      },

      async usersSignIn(request, services) {
        return {
          status: 200,
          body: userJson(await recoverUser(services, request.body.username, request)),
        };
      },

      async usersList({ query }, { table, settings }) {
        const page = await listUsers(
          table,
          query,
          whileItFits(({ username }: User) => ({ username })),
        );
        return listReply(page, `${settings.publicUrl}/users`, query.limit);
      },

      usersGet: getUser,
      usersGetByPost: getUser,

      async usersCreateGame({ params, body: { columns: width, rows: height, mines } }, services) {
        const user = await findUser(services.table, params.id);
        const settings = { width, height, mines, firstClick: "safe" } as const;
        const { created } = await createGame(
          services,
          { api, owner: ownerOf(user.id) },
          settings,
          numericId,
        );
        return { status: 201, body: createdJson(user.id, created.id, created.view) };
      },

      async usersListGames({ params, query }, services) {
        const user = await findUser(services.table, params.id);
        const entryOf = whileItFits(({ id, game }: SavedGame) =>
          summaryJson(user.id, id, summaryOf(game, services.clock())),
        );
        const page = await listGames(services, { api, owner: ownerOf(user.id), ...query }, entryOf);
        return listReply(
          page,
          `${services.settings.publicUrl}/users/${user.id}/games`,
          query.limit,
        );
      },

      async usersGetGame(request, services) {
        return {
          status: 200,
          body: gameJson(request.params.id, await getGame(services, usersGame(request))),
        };
      },

      usersMark: playing(toggleFlag),
      usersReveal: playing(openEvenIfFlagged),
    }),
  ),
};

function refuse(error: ApiError, routeId: string): Reply {
  if (routeId === routes.usersSignUp.id)
    return { status: 422, body: { errors: sentencesOf(error) } };
  return error.code === "not_found" ? errorReply(404, "not found") : errorReply(422, error.message);
}

const MINUTE_MS = 60_000;

const STATES: Readonly<Record<Status, UsersGame["state"]>> = {
  new: "is_new",
  playing: "in_progress",
  paused: "in_progress",
  won: "won",
  lost: "lost",
};

function userJson({ id, username }: User): UsersUser {
  return { id: Number(id), username };
}

function createdJson(userId: string, gameId: string, { status }: GameSummary): UsersNewGame {
  return { id: Number(gameId), user_id: Number(userId), state: STATES[status] };
}

function summaryJson(userId: string, gameId: string, summary: GameSummary): UsersSummary {
  const { config } = summary;
  return {
    ...createdJson(userId, gameId, summary),
    rows: config.height,
    columns: config.width,
    mines: config.mines,
    duration: isOver(summary) ? minutesOf(summary) : "still_playing",
  };
}

/** Never whole, because these clients expect a float and JSON would spell it as an integer. */
function minutesOf({ startedAt, updatedAt }: GameSummary): number {
  const ms = updatedAt - (startedAt ?? updatedAt);
  return (ms % MINUTE_MS === 0 ? ms + 1 : ms) / MINUTE_MS;
}

function gameJson(userId: string, { id, view }: Snapshot): UsersGame {
  const cells = view.cells.map((cell, index) => {
    const { x, y } = pointOf(view.config, index);
    // In this API, x_axis is the row.
    return { x_axis: y, y_axis: x, state: stateOf(cell), mines_around: cell.number };
  });
  return { ...summaryJson(userId, id, view), cells };
}

/** A cell that shows its number counts as revealed, as all do once the game is over. */
function stateOf({ number, mark }: CellView): UsersCell["state"] {
  if (number !== null) return "revealed";
  return mark === "flag" ? "flagged" : "covered";
}
