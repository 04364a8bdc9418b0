import { toggles } from "../support/http.ts";

const query = { view: "rows" };

/** Calls the routes under one game's address. */
export function gameAt(call, gameId, headers) {
  const request = (method, action, body, query) =>
    call(`${method} /game/{gameId}${action}`, { params: { gameId }, headers, body, query });
  return Object.assign(request, { id: gameId });
}

export async function tourGames(guide) {
  await playInPageOrder(guide);
  await meetRefusals(guide);
  await solve(guide);
  await deleteLongGames(guide);
}

/** Readers try these from the top of /docs to the bottom, so each must work after those above it. */
async function playInPageOrder({ call }) {
  const body = { width: 5, height: 4, mines: 3, seed: "a" };
  const game = gameAt(call, (await call("POST /game", { body, query })).gameId);
  await game("GET", "", undefined, query);
  const moves = [
    { kind: "flag", x: 3, y: 2 },
    { kind: "flag", x: 2, y: 3 },
    { kind: "chord", x: 2, y: 2 },
  ];
  for (const [action, body] of Object.entries({
    reveal: { version: 1, x: 0, y: 0 },
    flag: { x: 4, y: 0 },
    question: { x: 4, y: 3 },
    unmark: { x: 4, y: 3 },
    chord: { x: 3, y: 0 },
    moves: { moves },
    pause: {},
    resume: {},
    hint: {},
    resign: {},
  })) {
    await game("POST", `/${action}`, body, query);
  }
  await game("DELETE", "");
  await call("GET /health");
}

async function meetRefusals({ call, refused }) {
  const { gameId } = await call("POST /game", { body: { layout: ["*..", "..*"] } });
  const [game, wrongly] = [call, refused].map((how) => gameAt(how, gameId));
  await game("POST", "/reveal", { x: 1, y: 0 });
  await wrongly("POST", "/flag", { version: 1, x: 0, y: 0 }, query);
  await wrongly("POST", "/flag", { x: 9, y: 0 });
  await wrongly("GET", "/replay");
  await game("POST", "/pause");
  await wrongly("POST", "/flag", { x: 0, y: 0 });
  await game("POST", "/resume");
  await game("POST", "/reveal", { x: 0, y: 0 });
  await wrongly("POST", "/flag", { x: 2, y: 1 });
  const undealt = await call("POST /game", { body: { preset: "beginner" } });
  await gameAt(refused, undealt.gameId)("POST", "/resign");
  await refused("POST /game", { body: { width: 3, height: 3, mines: 1, noGuess: true } });
  await refused("POST /game", { body: { seed: " ".repeat(300_000) } });
}

async function solve({ call, refused }) {
  await call("POST /solve", { body: { mines: 2, rows: ["121", "..."] } });
  await refused("POST /solve", { body: { mines: 1, rows: ["2."] } });
  const body = { layout: ["*..", "..*"], moves: [{ kind: "reveal", x: 1, y: 0 }] };
  const game = gameAt(call, (await call("POST /game", { body })).gameId);
  await game("POST", "/hint", {}, query);
  await game("POST", "/reveal", { x: 0, y: 0 });
  await game("GET", "/analysis");
  await game("GET", "/replay");
}

/** Their logs have pages, and the second is left half deleted for the sweeper. */
async function deleteLongGames({ call, failing }) {
  for (const failingWrite of [0, 2]) {
    const game = gameAt(call, (await call("POST /game", { body: { preset: "expert" } })).gameId);
    await game("POST", "/moves", { moves: toggles(20) });
    await game("POST", "/flag", { x: 0, y: 0 });
    await failing(failingWrite, () => game("DELETE", ""));
  }
}
