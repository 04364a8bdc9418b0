import { randomUUID } from "node:crypto";
import { LEAST_RANKED_THREE_BV } from "@minesweeper/contract";
import { neighbours, numbersOf, OPEN, play, pointOf, presetOf, threeBV } from "@minesweeper/engine";
import { saveNextVersion } from "@minesweeper/service/games/commit";
import { loadGame, loadLog } from "@minesweeper/service/games/store";
import { expect } from "vitest";
import { services } from "./server.ts";

export const PASSWORD = "correct horse";

export const bearer = (token) => ({ authorization: `Bearer ${token}` });

const anyName = () => `player-${randomUUID().slice(0, 8)}`;

/** A client that is signed in to a new account. */
export async function signUp(server, username = anyName()) {
  const { status, body, text } = await server.post("/account", { username, password: PASSWORD });
  expect(status, text).toBe(201);
  return { ...server.with(bearer(body.token)), ...body };
}

export const newAccount = signUp;

export async function newGuest(server) {
  const { status, body, text } = await server.post("/guest");
  expect(status, text).toBe(201);
  return { ...server.with(bearer(body.token)), ...body };
}

export const storedGame = (id, api = "main") => loadGame(services, { api, id: String(id) });
export const storedLog = async (id, api) => loadLog(services.table, await storedGame(id, api));

/** Looks in the table for what no answer would tell: where the mines and the safe cells are. */
export async function peek(id, api = "main") {
  const { game } = await storedGame(id, api);
  const { config, minefield, cells } = game;
  const points = Array.from(minefield, (_, id) => pointOf(config, id));
  const numbers = numbersOf(config, minefield);
  const safeAround = (id) => neighbours(config, id).filter((near) => !minefield[near]);
  const isCoveredSafe = (_, id) => !minefield[id] && cells[id] !== OPEN;
  const isIsolated = (_, id) =>
    isCoveredSafe(_, id) && [id, ...safeAround(id)].every((near) => numbers[near]);
  const lone = points.findIndex((_, id) => isIsolated(_, id) && safeAround(id).length > 0);
  return {
    mines: points.filter((_, id) => minefield[id]),
    covered: points.filter(isCoveredSafe),
    rankable: threeBV(config, minefield) >= LEAST_RANKED_THREE_BV[presetOf(config)],
    /** The safe cells that no flood opens. */
    isolated: points.filter(isIsolated),
    /** One of those, and a safe neighbour to chord it from. */
    lone: lone >= 0 && { cell: points[lone], neighbour: points[safeAround(lone)[0]] },
  };
}

/** A win in one batch would go to the bots, and a request for each move is slow. So this saves many as one. */
export async function openAllButTheLast(id, takingMs = 0) {
  const saved = await storedGame(id);
  let { game } = saved;
  const logged = [];
  for (const cell of (await peek(id)).covered) {
    const played = play(game, [{ kind: "reveal", ...cell }], game.updatedAt);
    if (played.game.status === "won") break;
    game = played.game;
    for (const move of played.logged) logged.push({ ...move, atMs: move.atMs + logged.length + 1 });
  }
  game = { ...game, elapsedMs: game.elapsedMs + takingMs };
  // The second write stores any full page of the log, so that the last move always takes the same writes.
  await saveNextVersion(services, await saveNextVersion(services, saved, { game, logged }), {});
}

/** Opens a game that the server deals, and returns the request that will win or lose it. */
export async function nearTheEnd(game, outcome, first = { x: 0, y: 0 }) {
  const { body } = await game.post("reveal", first);
  if (outcome === "won" && body.gameState?.ranked) await openAllButTheLast(game.id);
  const { mines, covered } = await peek(game.id);
  const cells = outcome === "won" ? covered : mines;
  return () => game.post("moves", { moves: cells.map((cell) => ({ kind: "reveal", ...cell })) });
}

export async function playToTheEnd(player, outcome, settings = { preset: "intermediate" }) {
  const game = await player.newGame(settings);
  const { body } = await (await nearTheEnd(game, outcome))();
  expect(body.gameState.status).toBe(outcome);
  return game;
}

/** Opens games until one has the 3BV to rank. */
export async function rankableGame(player, settings) {
  while (true) {
    const game = await player.newGame(settings);
    await game.post("reveal", { x: 0, y: 0 });
    if ((await peek(game.id)).rankable) return game;
  }
}
