import { saveGame } from "@minesweeper/service/games/store";
import { newChallenge } from "../support/challenges.ts";
import { sweep, withFault } from "../support/faults.ts";
import { times, toggles } from "../support/http.ts";
import {
  bearer,
  nearTheEnd,
  newGuest,
  PASSWORD,
  peek,
  playToTheEnd,
  rankableGame,
  signUp,
  storedGame,
} from "../support/players.ts";
import { startProvider } from "../support/provider.ts";
import { explode, listen, newRoom, reveal } from "../support/rooms.ts";
import { OPERATOR, services, setClock } from "../support/server.ts";

const LAYOUT = ["*....", "....*", "..*.."];

/**
 * Leaves items of every kind and in every state in the table. Returns the requests that read them
 * back and go on from them, each as `[method, path, body, headers]`.
 */
export async function fillTable(server) {
  const wait = (ms) => setClock(Date.now() + ms);
  const crashing = (nth, request) => withFault(server.proxy, nth, request);
  const tools = { server, wait, crashing };

  const requests = [];
  for (const fill of [
    pastDay,
    rooms,
    guestGames,
    account,
    deletedAccounts,
    compatGames,
    challenges,
    players,
  ]) {
    requests.push(...(await fill(tools)));
  }
  return requests;
}

async function pastDay({ server, wait }) {
  wait(-2 * 86_400_000);
  await playToTheEnd(await newGuest(server), "won");
  wait(2 * 86_400_000);
  await sweep();
  return [];
}

async function guestGames({ server, wait, crashing }) {
  const seeded = await server.newGame({ width: 7, height: 5, mines: 6, seed: "kept" });
  const noGuess = await server.newGame({ preset: "beginner", noGuess: true });
  await noGuess.post("reveal", { x: 8, y: 0 });

  const long = await server.newGame({ layout: LAYOUT });
  await long.post("reveal", { x: 1, y: 0 });
  for (let page = 0; page < 2; page++) {
    wait(70_000);
    await long.post("moves", { moves: toggles(20) });
  }
  await long.post("flag", { x: 0, y: 0 });
  const writer = { id: "a writer of this game", first: 0, version: 1 };
  await (await server.newGame({ layout: LAYOUT })).post("moves", { moves: toggles(2), writer });
  await long.post("flag", { x: 0, y: 0 }, { "idempotency-key": "useless" });
  const once = { "idempotency-key": "once" };
  await long.post("question", { x: 4, y: 2 }, once);

  const start = { x: 4, y: 4 };
  const graded = await server.newGame({ preset: "beginner", difficulty: "medium", start });
  const practice = await server.newGame({ layout: LAYOUT, lives: 3 });
  await practice.post("reveal", { x: 0, y: 0 });

  const halfDeleted = await server.newGame({ layout: LAYOUT });
  await crashing(2, () => server.delete(halfDeleted.path));

  return [
    ["POST", `${seeded.path}/reveal?view=rows`, { version: 1, x: 3, y: 2 }],
    ["GET", `${noGuess.path}?view=rows`],
    ["POST", `${long.path}/question?view=rows`, { version: 5, x: 4, y: 2 }, once],
    ["POST", `${long.path}/chord?view=rows`, { x: 1, y: 0 }],
    ["POST", `${long.path}/reveal`, { x: 4, y: 1 }],
    ["GET", `${long.path}/replay`],
    ["GET", graded.path],
    ["POST", `${practice.path}/reveal?view=rows`, { x: 4, y: 1 }],
    ["POST", `${practice.path}/resign?view=rows`, {}],
    ["GET", `${practice.path}/replay`],
    ["GET", halfDeleted.path],
    ["DELETE", noGuess.path],
  ];
}

async function account({ server, wait, crashing }) {
  const player = await signUp(server, "Zoë");
  const headers = bearer(player.token);
  await Promise.all(
    times(10, () => server.post("/session", { username: "nobody", password: PASSWORD })),
  );

  const paused = await player.newGame({ layout: LAYOUT });
  await paused.post("reveal", { x: 1, y: 0 });
  wait(1500);
  for (const action of ["hint", "pause"]) await paused.post(action);

  const won = await rankableGame(player, { preset: "beginner" });
  wait(12_345);
  await (await nearTheEnd(won, "won"))();
  const { mine } = (await player.get("/leaderboard/beginner")).body;

  const { gameId: daily, gameConfig } = (await player.post("/daily")).body;
  wait(1000);
  const uncounted = await player.newGame({ preset: "intermediate" });
  await uncounted.post("reveal", { x: 0, y: 0 });
  const { mines } = await peek(uncounted.id);
  await crashing(2, () => uncounted.post("reveal", mines[0]));

  return [
    ["POST", "/session", { username: "zoë", password: PASSWORD }],
    ["POST", "/session", { username: "nobody", password: PASSWORD }],
    ...[
      ["GET", "/me"],
      ["GET", "/me/games"],
      ["GET", "/me/games?status=unfinished"],
      ["POST", `${paused.path}/resume?view=rows`, {}],
      ["GET", `${won.path}?view=rows`],
      ["GET", "/leaderboard/beginner"],
      ["GET", `/replay/${mine.replayId}`],
      ["POST", "/daily?view=rows"],
      ["POST", `/game/${daily}/reveal?view=rows`, gameConfig.start],
    ].map(([method, path, body]) => [method, path, body, headers]),
    ["GET", paused.path],
  ];
}

async function deletedAccounts({ server, crashing }) {
  async function leave(username, failingWrite) {
    const player = await signUp(server, username);
    await player.newGame({ layout: LAYOUT });
    await crashing(failingWrite, () => player.delete("/me", { password: PASSWORD }));
    return player;
  }
  await leave("with-an-estate", 6);
  const locked = await leave("locked", 4);
  return [["GET", "/me", undefined, bearer(locked.token)]];
}

async function players({ server, crashing }) {
  const provider = await startProvider();
  const webhook = { WEBHOOK_URL: "https://example.com/hook", WEBHOOK_SECRET: "A".repeat(32) };
  server.configure({ ...provider.settings, ...webhook, CALLER_LIMIT: "100", GUEST_GAME_DAYS: "7" });
  const guest = await newGuest(server);
  const keyed = { layout: LAYOUT, label: "level 1", requestKey: "kept for the next release" };
  const own = await guest.newGame(keyed);
  for (let page = 0; page < 2; page++) await own.post("moves", { moves: toggles(20) });
  await own.post("resign");

  const linked = (await server.post("/session/oidc", { idToken: await provider.idToken("a") }))
    .body;
  await provider.stop();
  const player = server.with(bearer(linked.token));
  await player.patch("/me", { username: "linked" });
  const claimed = await server.newGame({ layout: LAYOUT });
  await player.post(`${claimed.path}/claim`);
  // The sweeper would set this once the game was idle.
  await saveGame(
    services,
    { ...(await storedGame(claimed.id)), kept: true },
    await storedGame(claimed.id),
  );

  const merged = await newGuest(server);
  const inherited = await playToTheEnd(merged, "lost");
  await player.post("/me/merge", { guestToken: merged.token });

  const banned = await newGuest(server);
  await crashing(2, () =>
    server.patch(`/admin/players/${banned.playerId}`, { banned: true }, OPERATOR),
  );
  server.configure({});

  return [
    ["POST", "/game?view=rows", keyed, bearer(guest.token)],
    ["GET", "/me/export", null, bearer(guest.token)],
    ["GET", "/me", null, bearer(linked.token)],
    ["GET", "/me/games", null, bearer(linked.token)],
    ["GET", inherited.path, null, bearer(linked.token)],
    ["POST", "/me/merge", { guestToken: merged.token }, bearer(linked.token)],
    ["GET", claimed.path, null, bearer(linked.token)],
    ["PATCH", "/me", { username: linked.username }, bearer(guest.token)],
    ["GET", "/me", null, bearer(banned.token)],
  ];
}

async function compatGames({ server, crashing }) {
  const { game_id } = (await server.post("/api/new", { width: 5, height: 3, mines_count: 9 })).body;
  await server.post("/turn", { game_id, row: 0, col: 0 });

  const { id } = (await server.post("/games", { rows: 3, columns: 5, mines: 9 })).body;
  await server.put(`/games/${id}/cells/0/0`);

  const user = (await server.post("/users", { username: "Ann", password: PASSWORD })).body;
  await server.post(`/users/${user.id}/games`, { rows: 3, columns: 5, mines: 9 });

  const session = { "x-session-id": "kept" };
  const board = { height: 3, width: 5, bombs_count: 9 };
  await server.post("/board", board, session);
  await crashing(2, () => server.post("/board", board, session));

  return [
    ["POST", "/turn", { game_id, row: 0, col: 0 }],
    ["GET", `/games/${id}`],
    ["GET", "/games"],
    ["POST", "/users/sign-in", { username: "Ann", password: PASSWORD }],
    ["GET", "/users"],
    ["GET", `/users/${user.id}/games`],
    ["PATCH", "/flag", { line: 1, column: 4 }, session],
  ];
}
async function challenges({ server, crashing }) {
  const player = await signUp(server, "organiser");
  const headers = bearer(player.token);
  const open = await newChallenge(player, {
    title: "Kept",
    boards: 3,
    players: ["organiser"],
    seats: 2,
  });
  await open.finish(player, 0, "won");
  await crashing(2, await open.nearTheEnd(player, 1, "won"));

  const [left, leaver] = [await newChallenge(player), await newGuest(server)];
  await left.finish(leaver, 0, "lost");
  await leaver.delete("/me");

  const levels = [{ layout: LAYOUT, start: { x: 1, y: 0 }, title: "First" }];
  const campaign = await newChallenge(player, { levels, tries: 3, closesAt: "never" });
  const seeded = await newChallenge(player, { seed: "kept", boards: 2 });
  const guest = await newGuest(server);
  for (const [attempt, outcome] of ["lost", "won"].entries())
    await campaign.finish(guest, [0, attempt + 1], outcome);
  await Promise.all([seeded.begin(player, 0), seeded.begin(guest, 1)]);
  await player.post("/me/merge", { guestToken: guest.token });
  await player.post("/game/import", { layout: LAYOUT, moves: [], resigned: true });

  const deleted = await newChallenge(player);
  await deleted.begin(player);
  await crashing(2, () => player.delete(deleted.path));

  return [
    ["GET", "/me"],
    ["GET", "/me/challenges"],
    ["GET", open.path],
    ["POST", `${open.path}/games?view=rows`, { board: 1 }],
    ["GET", `${open.path}/standings`],
    ["GET", `${open.path}/results/${player.playerId}`],
    ["GET", `${open.path}/results/${player.playerId}/0`],
    ["GET", `${left.path}/standings`],
    ["GET", `${campaign.path}/boards`],
    ["GET", `${campaign.path}/standings?board=0`],
    ["GET", `${seeded.path}/results/${player.playerId}`],
    ["GET", "/me/games"],
    ["GET", deleted.path],
  ].map(([method, path, body]) => [method, path, body, headers]);
}

async function rooms({ server, wait }) {
  const quiet = await newRoom(server, { mode: "coop", preset: "beginner" }, 1);
  await listen(server, quiet, quiet.players[0]);
  // The connection is now too old to be asked after, so a restored table calls no address.
  wait(3 * 3_600_000);

  const room = await newRoom(server, { mode: "coop", preset: "expert" });
  const [host, friend] = room.players.map(({ token }) => bearer(token));
  const shared = await room.start();
  for (const game of shared) await game.post("moves", { moves: toggles(20) });
  await shared[1].post("reveal", { x: 0, y: 0 });
  await explode(shared[0]);
  const raced = await room.start({ mode: "race" });
  await reveal(raced[0], [room.start.cell]);
  await explode(raced[0]);

  return [
    ["GET", quiet.path],
    ["GET", `${shared[0].path}/replay`, null, friend],
    ["GET", `${raced[0].path}?view=rows`, null, host],
    ["POST", `${raced[1].path}/resign?view=rows`, {}, friend],
    ["GET", room.path, null, host],
    ["GET", `/watch/${room.watchId}`],
  ];
}
