// What an operator can see of a running server.
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { FAULTS, failWrite, sweep } from "../support/faults.ts";
import { newAccount, newGuest, PASSWORD } from "../support/players.ts";
import { OPERATOR, setClock, useServer } from "../support/server.ts";

const server = useServer();
const end = (player, x) =>
  player.post("/game", { layout: ["*."], moves: [{ kind: "reveal", x, y: 0 }] });
const [WIN, LOSE] = [1, 0];

test("/health names the release", async () => {
  expect((await server.get("/health")).body).toEqual({ status: "ok", version: manifest.version });
});

test("each day counts its players and their games once, before and after it is added up", async () => {
  setClock("2027-03-01T23:59:00Z");
  const [account, guest] = [
    await newAccount(server),
    await newGuest(server),
    await newGuest(server),
  ];
  for (const [player, x] of [
    [account, WIN],
    [account, LOSE],
    [guest, WIN],
    [server, WIN],
  ])
    await end(player, x);
  await account.post("/game/import", { layout: ["*."], moves: [], resigned: true });
  await account.newGame({ preset: "expert" });
  expect(
    (await server.post("/account", { username: account.username, password: PASSWORD })).status,
  ).toBe(409);
  await guest.post("/account", { username: "once-a-guest", password: PASSWORD });

  setClock("2027-03-03T00:01:00Z");
  for (const fault of Object.values(FAULTS)) {
    for (const nth of [2, 3]) {
      failWrite(server.proxy, nth, fault);
      await end(account, WIN);
      server.proxy.reset();
    }
  }
  await account.get("/me");
  await account.delete("/me", { password: PASSWORD });
  const days = [
    { day: "2027-03-01", players: 2, newPlayers: 3, games: 3, wins: 2 },
    { day: "2027-03-02", players: 0, newPlayers: 0, games: 0, wins: 0 },
    { day: "2027-03-03", players: 1, newPlayers: 0, games: 8, wins: 8 },
  ];
  expect((await server.get("/admin/stats?days=3", OPERATOR)).body).toEqual({ days });

  setClock("2027-03-05T00:00:00Z");
  await sweep();
  const month = (await server.get("/admin/stats", OPERATOR)).body.days;
  expect([month.length, month.slice(-5, -2)]).toEqual([30, days]);
  expect((await server.items()).filter(({ sk }) => sk === "activity")).toEqual([]);
});

test("/metrics is for the operator, and names routes rather than paths", async () => {
  const read = (headers) => fetch(`${server.url}/metrics`, { headers });
  const figure = async (name) =>
    Number(
      (await (await read(OPERATOR)).text())
        .split("\n")
        .find((line) => line.startsWith(name))
        ?.split(" ")
        .at(-1),
    );
  const player = await newGuest(server);
  for (const headers of [{}, { authorization: `Bearer ${player.token}` }])
    expect((await read(headers)).status).toBe(401);

  const won = await figure("minesweeper_games_won_total");
  const { gameId } = (await end(player, WIN)).body;
  await player.get(`/game/${gameId}`);
  expect(await figure("minesweeper_games_won_total")).toBe(won + 1);
  expect(
    await figure(
      'minesweeper_request_duration_seconds_count{route="GET /game/{gameId}",status="200"}',
    ),
  ).toBe(1);
  expect(await figure("process_resident_memory_bytes")).toBeGreaterThan(0);
  expect(await (await read(OPERATOR)).text()).not.toContain(gameId);
});
