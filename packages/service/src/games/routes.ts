import { routes } from "@minesweeper/contract/games";
import manifest from "../../package.json" with { type: "json" };
import { endpoints, type Handler } from "../handler.ts";
import type { Lambda } from "../platform/endpoint.ts";
import { gameState, stateAfter } from "./answers.ts";
import { pauseGame, playMoves, resignGame, resumeGame } from "./play.ts";
import { gameRequestOf } from "./read.ts";
import { deleteGame } from "./remove.ts";

// These four are the busiest, and each is a Lambda of its own under functions/.
const { createGame: _create, getGame: _get, reveal: _reveal, flag: _flag, ...others } = routes;

function marking(kind: "question" | "unmark"): Handler<typeof routes.question> {
  return async (request, services) => {
    const change = await playMoves(services, gameRequestOf(request), [{ ...request.body, kind }]);
    return { status: 200, body: { gameState: stateAfter(change, request) } };
  };
}

export const games: Lambda = {
  actions: ["GetItem", "BatchGetItem", "PutItem", "Query", "BatchWriteItem", "DeleteItem"],
  needsWholeCore: true,
  postsToSockets: true,
  endpoints: endpoints(others, {
    question: marking("question"),
    unmark: marking("unmark"),

    async chord(request, services) {
      const change = await playMoves(services, gameRequestOf(request), [
        { ...request.body, kind: "chord" },
      ]);
      return {
        status: 200,
        body: { gameState: stateAfter(change, request), skipped: change.skipped },
      };
    },

    async playMoves(request, services) {
      const change = await playMoves(services, gameRequestOf(request), request.body.moves);
      const { applied, skipped } = change;
      return { status: 200, body: { gameState: stateAfter(change, request), applied, skipped } };
    },

    async pause(request, services) {
      const { after } = await pauseGame(services, gameRequestOf(request));
      return { status: 200, body: { gameState: gameState(after, request.query.view) } };
    },

    async resume(request, services) {
      const { after } = await resumeGame(services, gameRequestOf(request));
      return { status: 200, body: { gameState: gameState(after, request.query.view) } };
    },

    async resign(request, services) {
      const { after } = await resignGame(services, gameRequestOf(request));
      return { status: 200, body: { gameState: gameState(after, request.query.view) } };
    },

    async deleteGame(request, services) {
      await deleteGame(services, gameRequestOf(request));
      return { status: 204 };
    },

    async health(_, { table }) {
      await table.checkHealth();
      return { status: 200, body: { status: "ok", version: manifest.version } };
    },
  }),
};
