import { toggles } from "../support/http.ts";
import { bearer, peek } from "../support/players.ts";
import { gameAt } from "./games.ts";

const AT = "/challenge/{challengeId}";

export async function tourChallenges({ call, refused }) {
  const { token, playerId } = await call("POST /guest");
  const headers = bearer(token);
  const body = { preset: "intermediate", boards: 3, title: "Friday club" };
  const { challengeId, gameConfig } = await call("POST /challenge", { headers, body });
  const params = { challengeId };
  const board = (board) => ({ headers, params, body: { board }, query: { view: "rows" } });
  await call(`GET ${AT}`, { params });

  const { gameId } = await call(`POST ${AT}/games`, board(0));
  await call(`POST ${AT}/games`, board(0));
  const game = gameAt(call, gameId, headers);
  await game("POST", "/moves", { moves: toggles(20) });
  await game("POST", "/reveal", gameConfig.start);
  await gameAt(refused, gameId, headers)("POST", "/pause", {});
  const moves = (await peek(gameId)).covered.map((cell) => ({ kind: "reveal", ...cell }));
  await game("POST", "/moves", { moves });

  await call(`GET ${AT}/boards`, { params });
  await call(`GET ${AT}/standings`, { headers, params });
  await call(`GET ${AT}/results/{playerId}`, { params: { challengeId, playerId } });
  const replay = { params: { challengeId, playerId, board: 0 } };
  await call(`GET ${AT}/results/{playerId}/{board}`, { ...replay, headers });
  await refused(`GET ${AT}/results/{playerId}/{board}`, replay);
  await call("GET /me/challenges", { headers });

  await call(`POST ${AT}/close`, { headers, params });
  await refused(`POST ${AT}/games`, board(1));
  await call(`DELETE ${AT}`, { headers, params });

  const duel = await call("POST /challenge", { headers, body: { preset: "expert", seats: 2 } });
  for (const enter of [call, call, refused]) {
    const guest = bearer((await call("POST /guest")).token);
    await enter(`POST ${AT}/games`, {
      headers: guest,
      params: { challengeId: duel.challengeId },
      body: {},
    });
  }
}
