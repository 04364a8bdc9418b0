import { bearer, PASSWORD } from "../support/players.ts";

/** Goes on with the account that has just competed, so that its lists have something to show. */
export async function tourPlayers({ call, refused, failing, provider }) {
  const credentials = { body: { username: "player-one", password: PASSWORD } };
  const first = await call("POST /session", credentials);
  const renewed = await call("PUT /session", { headers: bearer(first.token) });
  await call("DELETE /session", { headers: bearer(renewed.token) });
  await refused("GET /me", { headers: bearer(renewed.token) });
  await refused("POST /account", credentials);

  const headers = bearer((await call("POST /session", credentials)).token);
  await call("GET /me", { headers });
  await call("GET /me/games", { headers, query: { limit: 2 } });
  await call("GET /me/games", { headers, query: { status: "won" } });
  const played = {
    layout: ["*.."],
    moves: [{ kind: "reveal", x: 2, y: 0, atMs: 0 }],
    requestKey: "choose-this-at-random",
  };
  for (const _ of ["made", "found"])
    await call("POST /game/import", { headers, body: played, query: { view: "rows" } });
  const visitor = await call("POST /guest");
  await call("POST /game", { headers: bearer(visitor.token), body: { preset: "beginner" } });
  await call("POST /me/merge", { headers, body: { guestToken: visitor.token } });
  await call("GET /me/export", { headers });
  await call("DELETE /me/sessions", { headers });
  await call("PATCH /me", { headers, body: { username: "Player-One" } });
  const { gameId } = await call("POST /game", { body: { layout: ["*.."] } });
  await call("POST /game/{gameId}/claim", {
    headers,
    params: { gameId },
    query: { view: "rows" },
    body: {},
  });
  await claimFromGuest({ call, refused }, headers);
  const newPassword = "battery staple";
  await call("PUT /me/password", { headers, body: { password: PASSWORD, newPassword } });
  await refused("POST /session", credentials);
  await call("DELETE /me", { headers, body: { password: newPassword } });

  await call("POST /session/oidc", { body: { idToken: await provider.idToken("player-two") } });

  const again = await call("POST /account", credentials);
  const leaving = { headers: bearer(again.token), body: { password: PASSWORD } };
  await call("POST /game", { headers: leaving.headers, body: { preset: "beginner" } });
  await failing(4, () => call("DELETE /me", leaving));
}

async function claimFromGuest({ call, refused }, headers) {
  const { token: guestToken } = await call("POST /guest");
  const asGuest = bearer(guestToken);
  const body = { layout: ["*.."], label: "level 1", requestKey: "choose-this-at-random" };
  const query = { view: "rows" };
  const { gameId } = await call("POST /game", { headers: asGuest, body });
  await call("POST /game", { headers: asGuest, body, query });
  await call("POST /game/{gameId}/claim", {
    headers,
    params: { gameId },
    query,
    body: { guestToken },
  });
  await refused("PUT /me/password", {
    headers: asGuest,
    body: { password: PASSWORD, newPassword: PASSWORD },
  });
}
