import { toggles } from "../support/http.ts";
import { bearer, openAllButTheLast, PASSWORD, peek } from "../support/players.ts";
import { OPERATOR } from "../support/server.ts";
import { gameAt } from "./games.ts";

export async function tourAdmin({ call, refused }) {
  const body = { username: "rude-name", password: PASSWORD };
  const { playerId, token } = await call("POST /account", { body });
  const player = bearer(token);
  const { gameId } = await call("POST /game", { headers: player, body: { layout: ["*.."] } });
  const rude = { preset: "beginner", title: "A rude title" };
  const { challengeId } = await call("POST /challenge", { headers: player, body: rude });
  const request = { headers: OPERATOR, params: { playerId } };

  await call("GET /admin/stats", { headers: OPERATOR, query: { days: 2 } });
  await call("GET /admin/players", { headers: OPERATOR, query: { username: body.username } });
  await call("GET /admin/players/{playerId}", request);
  await call("GET /admin/players/{playerId}/export", request);
  // This gives the game's log a page, which has to go with the player.
  for (const count of [20, 1])
    await gameAt(call, gameId, player)("POST", "/moves", { moves: toggles(count) });

  const won = await rankableWin(call, player);
  await call("GET /admin/leaderboard/{board}", { headers: OPERATOR, params: { board: won } });
  await call("POST /admin/leaderboard/{board}/{playerId}/bot", {
    ...request,
    params: { board: won, playerId },
  });

  const change = { username: "player-three", banned: true };
  await call("PATCH /admin/players/{playerId}", { ...request, body: change });
  await refused("GET /me", { headers: player });
  await call("POST /admin/players/{playerId}/password", request);
  const params = { board: "expert", playerId };
  await call("DELETE /admin/leaderboard/{board}/{playerId}", { ...request, params });
  await call("DELETE /admin/challenges/{challengeId}", { ...request, params: { challengeId } });
  await call("DELETE /admin/players/{playerId}", request);
}

/** Wins a beginner's game at a person's pace, and gives its board. */
async function rankableWin(call, headers) {
  while (true) {
    const body = { preset: "beginner", moves: [{ kind: "reveal", x: 4, y: 4 }] };
    const { gameId, gameState } = await call("POST /game", { headers, body });
    const { rankable } = await peek(gameId);
    if (!rankable || gameState.status === "won") continue;
    await openAllButTheLast(gameId, 30_000);
    await gameAt(call, gameId, headers)("POST", "/reveal", (await peek(gameId)).covered[0]);
    return "beginner";
  }
}
