import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { hasCode, Minesweeper } from "@minesweeper/client";
import { localGame, restoreGame } from "@minesweeper/client/local";
import { routeKey } from "@minesweeper/contract";
import { router } from "@minesweeper/local";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { differenceInterval } from "../packages/client/examples/interval.js";
import { times } from "./support/http.ts";
import { ROUTES } from "./support/openapi-check.ts";
import { bearer, PASSWORD, peek } from "./support/players.ts";
import { setClock, useServer } from "./support/server.ts";

const server = useServer();
const layout = ["*....", ".....", "...*."];

/** A client whose network can be watched and broken. `faults` are used up one a request. */
function connect(options = {}) {
  const sent = [];
  const faults = [];
  const waits = [];
  const client = new Minesweeper(`${server.url}/`, {
    onRetry: (_, waitMs) => waits.push(waitMs),
    fetch(url, init) {
      const { pathname: path, search } = new URL(url);
      sent.push({
        method: init.method,
        path,
        search,
        body: init.body && JSON.parse(init.body),
      });
      const deliver = () => fetch(url, init);
      return faults.length > 0 ? faults.shift()(deliver, init) : deliver();
    },
    ...options,
  });
  return { client, sent, faults, waits };
}

const offline = () => Promise.reject(new TypeError("fetch failed"));
const replyLost = (deliver) => deliver().then(offline);
const refused = (status, headers) => async () =>
  Response.json({ message: "No" }, { status, headers });
const failure = (promise) =>
  promise.then(
    () => expect.unreachable("it should fail"),
    (error) => error,
  );

async function collect(list) {
  const items = [];
  for await (const item of list) items.push(item);
  return items;
}

describe("a game", () => {
  test("sends each move at once with those unanswered, and the rest in their turn", async () => {
    const { client, sent } = connect();
    const game = await client.createGame({ layout });

    const first = [game.reveal(4, 0), game.question(0, 0)];
    await null;
    await Promise.all([
      ...first,
      game.flag(0, 0),
      game.flag(4, 2),
      game.pause(),
      game.resume(),
      game.unmark(4, 2),
    ]);
    expect(
      sent
        .slice(1)
        .map(({ path, body }) => [path.split("/")[3], body.writer.first, body.moves?.length]),
    ).toEqual([
      ["moves", 0, 2],
      ["moves", 0, 4],
      ["pause", 4, undefined],
      ["resume", 5, undefined],
      ["moves", 6, 1],
    ]);
    expect(game.state.rows).toEqual(["F1000", ".1111", "....."]);
    await game.chord(1, 1);
    expect(game.state.rows).toEqual((await client.openGame(game.id)).state.rows);
  });

  test("gives each move of a burst its own time, while no answer has come", async () => {
    const { client, faults } = connect();
    const game = await client.createGame({ layout, moves: [{ kind: "reveal", x: 1, y: 0 }] });
    const [moves, answers] = [[], []];
    for (const x of [0, 1, 2]) {
      setClock(Date.now() + 1000);
      faults.push((deliver) =>
        deliver().then((response) => new Promise((go) => answers.push(() => go(response)))),
      );
      moves.push(game.flag(x, 2));
      await expect.poll(() => answers.length).toBe(x + 1);
    }
    for (const answer of answers.reverse()) answer();
    await Promise.all(moves);
    await game.resign();
    const seconds = (await game.replay()).moves.map(({ atMs }) => Math.floor(atMs / 1000));
    expect(new Set(seconds).size).toBe(4);
  });

  test("never plays a late copy of a useless move on a board that has changed", async () => {
    const { client, sent } = connect();
    const game = await client.createGame({ layout });
    await game.flag(0, 0);
    expect((await game.reveal(0, 0)).version).toBe(2);
    await server.post(`/game/${game.id}/unmark`, { x: 0, y: 0 });
    const { path, body } = sent.at(-1);
    expect((await server.post(path, body)).body).toMatchObject({
      applied: 0,
      gameState: { status: "playing" },
    });
  });

  test("resolves the move that ends the game, though only a later request is answered", async () => {
    const { client, faults } = connect();
    const game = await client.createGame({ layout });
    const arrived = [];
    faults.push((deliver) => deliver().then(() => new Promise(() => arrived.push(true))));
    const hit = game.reveal(0, 0);
    await expect.poll(() => arrived).toHaveLength(1);
    await game.flag(4, 0);
    expect((await hit).status).toBe("lost");
  });

  test("keeps its moves through a proxy's passing refusals", async () => {
    const { client, faults } = connect();
    const game = await client.createGame({ layout });
    faults.push(refused(403), refused(404), refused(200));
    expect((await game.flag(0, 0)).rows[0]).toBe("F....");
  });

  test("gives what is unsent as JSON, which any number of tabs can send, once", async () => {
    const { client, faults } = connect();
    const game = await client.createGame({ layout, moves: [{ kind: "reveal", x: 1, y: 0 }] });
    const arrived = [];
    faults.push((deliver) => deliver().then(() => new Promise((go) => arrived.push(go))));
    game.waste(2);
    game.flag(0, 0);
    game.unmark(0, 0);
    game.pause();
    game.resume();
    game.flag(3, 2);
    game.resign();
    await expect.poll(() => arrived).toHaveLength(1);

    const kept = JSON.stringify(game.unsent);
    const tabs = await Promise.all(times(3, () => client.openGame(game.id)));
    const states = await Promise.all(tabs.map((tab) => tab.resend(JSON.parse(kept))));
    expect(states).toMatchObject(times(3, () => ({ status: "lost", version: 6 })));
    const { moves, wasted } = await tabs[0].replay();
    expect([moves.map(({ kind }) => kind).join(), wasted]).toEqual(["reveal,flag,unmark,flag", 2]);
    expect(tabs[0].unsent).toEqual([]);
    expect((await failure(tabs[0].resend(kept))).code).toBe("invalid_request");
  });

  test("calls off what a game that has forgotten its writer may have played, but nothing else", async () => {
    const { client } = connect();
    const game = await client.createGame({ layout });
    const idle = await client.openGame(game.id);
    const flagging = game.flag(0, 0);
    const { unsent } = game;
    await flagging;
    for (const x of [0, 1, 2, 3]) await (await client.openGame(game.id)).question(x, 0);
    expect(await failure(game.resend(unsent))).toMatchObject({
      code: "version_conflict",
      outcomeUnknown: true,
    });
    expect((await idle.flag(4, 0)).rows[0]).toBe("????F");
  });

  test("splits more moves than a request holds, and keeps a bad one out of the batch", async () => {
    const { client, sent } = connect();
    const game = await client.createGame({ layout });
    const moves = times(1001, (n) => (n % 2 ? game.unmark(0, 0) : game.flag(0, 0)));
    expect((await failure(game.flag(5, 0))).code).toBe("out_of_bounds");
    await Promise.all(moves);
    expect(sent.slice(1).map(({ body }) => body.moves.length)).toEqual([1000, 1]);
  });

  test("catches up with another player, and polls with its ETag", async () => {
    const mine = await connect().client.createGame({ layout });
    const { client, faults } = connect();
    const theirs = await client.openGame(mine.id);
    await mine.flag(0, 0);
    expect((await theirs.flag(1, 0)).rows[0]).toBe("FF...");

    const statuses = [];
    const watch = (deliver) =>
      deliver().then((response) => statuses.push(response.status) && response);
    faults.push(watch, watch, watch);
    await theirs.refresh();
    await theirs.refresh();
    await mine.flag(2, 0);
    expect([(await theirs.refresh()).rows[0], statuses]).toEqual(["FFF..", [200, 304, 200]]);
  });

  test("retries the same request, backing off, and is applied once", async () => {
    const { client, sent, faults, waits } = connect({ timeoutMs: 1500 });
    const game = await client.createGame({ layout });
    const hangs = (_, { signal }) =>
      new Promise((_, reject) => signal.addEventListener("abort", reject));
    faults.push(replyLost, refused(502), hangs);
    expect(await game.flag(0, 0)).toMatchObject({ version: 2, rows: ["F....", ".....", "....."] });
    expect(sent.slice(1, 5)).toEqual(times(4, () => sent[1]));
    expect(waits[2]).toBeGreaterThan(waits[0]);
  });

  test("plays a move whose first try was lost, though another player has moved since", async () => {
    const { client, faults } = connect();
    const game = await client.createGame({ layout });
    faults.push(() => server.post(`/game/${game.id}/flag`, { x: 4, y: 0 }).then(offline));
    expect((await game.reveal(1, 0)).rows[0]).toBe(".1..F");
  });

  test("does not send the moves that were queued behind a failed one", async () => {
    const { client, faults } = connect({ retries: 0 });
    const game = await client.createGame({ layout });
    await Promise.all([game.reveal(1, 0), game.flag(0, 1)]);
    faults.push(offline);
    const unmarking = failure(game.unmark(0, 1));
    const resuming = game.resume();
    // With the wrong flag still there, this would open the mine.
    const chording = failure(game.chord(1, 0));
    expect(await Promise.all([unmarking, chording, resuming])).toMatchObject([
      { code: "unreachable", outcomeUnknown: true },
      { code: "unreachable", outcomeUnknown: false },
      { status: "playing" },
    ]);
    expect(await game.unmark(0, 1)).toMatchObject({ version: 3, status: "playing" });
  });

  test("plays on, and tells the other listeners, when one throws", async () => {
    const game = await connect({ timeoutMs: Infinity }).client.createGame({ layout });
    const heard = [];
    const queue = queueMicrotask;
    vi.stubGlobal("queueMicrotask", (task) =>
      queue(() =>
        Promise.resolve()
          .then(task)
          .catch(({ message }) => heard.push(message)),
      ),
    );
    onTestFinished(vi.unstubAllGlobals);
    game.subscribe(() => {
      throw new Error("uncaught");
    });
    game.subscribe(({ version }) => heard.push(version));
    expect((await game.flag(0, 0)).version).toBe(2);
    await expect.poll(() => heard.toSorted()).toEqual([2, "uncaught"]);
  });

  test("reloads after giving up, or else with its next move", async () => {
    const { client, faults } = connect({ retries: 0 });
    const game = await client.createGame({ layout });
    faults.push(replyLost);
    expect(await failure(game.flag(0, 0))).toMatchObject({
      code: "unreachable",
      outcomeUnknown: true,
    });
    expect(game.state.rows[0]).toBe("F....");

    faults.push(replyLost, offline);
    await failure(game.flag(1, 0));
    expect((await game.flag(2, 0)).rows[0]).toBe("FFF..");
  });
});

describe("a shared game", () => {
  /** My flag is right, and then another player moves it to a safe cell without my seeing that. */
  async function withMovedFlag(options) {
    const moves = [
      { kind: "reveal", x: 1, y: 0 },
      { kind: "flag", x: 0, y: 0 },
    ];
    const mine = await connect(options).client.createGame({ layout, moves });
    const theirs = await connect().client.openGame(mine.id);
    await Promise.all([theirs.unmark(0, 0), theirs.flag(0, 1)]);
    return mine;
  }

  test("plays a chord on the flags as they are by then", async () => {
    expect((await (await withMovedFlag()).chord(1, 0)).status).toBe("lost");
  });

  test("with guardMoves skips that chord and says so, but plays the moves around it", async () => {
    const game = await withMovedFlag({ guardMoves: true });
    const moves = [game.flag(3, 2), failure(game.chord(1, 0)), game.reveal(1, 1)];
    expect(game.pending[1]).toEqual({ kind: "chord", x: 1, y: 0, ifFlags: [0] });
    expect(await Promise.all(moves)).toMatchObject([
      { status: "playing" },
      { code: "skipped", message: expect.stringContaining("flags around it had changed") },
      { rows: [".1...", "F1...", "...F."] },
    ]);
    expect(game.pending).toEqual([]);
  });

  test("with guardMoves says so even if the answer was lost", async () => {
    let isLost = false;
    const game = await withMovedFlag({
      guardMoves: true,
      async fetch(url, init) {
        const response = await fetch(url, init);
        if (isLost || !url.includes("/moves")) return response;
        isLost = true;
        return offline();
      },
    });
    const moves = [game.flag(3, 2), failure(game.chord(1, 0)), game.reveal(1, 1)];
    expect((await Promise.all(moves))[1].code).toBe("skipped");
  });

  test("with guardMoves counts the player's own marks that are still on their way", async () => {
    const game = await connect({ guardMoves: true }).client.createGame({ layout });
    await game.flag(0, 1);
    const moves = [game.reveal(1, 0), game.unmark(0, 1), game.flag(0, 0), game.chord(1, 0)];
    await Promise.all(moves);
    expect(game.state.rows).toEqual(["F1000", "11111", "....."]);
  });

  test("with guardMoves skips the later of two first clicks, and no click after it", async () => {
    const { client, sent } = connect({ guardMoves: true });
    const mine = await client.createGame({ preset: "expert" });
    await (await client.openGame(mine.id)).reveal(0, 0);
    const { mines, covered } = await peek(mine.id);
    const first = failure(mine.reveal(mines[0].x, mines[0].y));
    expect((await mine.reveal(covered[0].x, covered[0].y)).status).toBe("playing");
    expect((await first).code).toBe("skipped");
    expect(sent.at(-1).body.moves.map(({ ifFirst }) => ifFirst)).toEqual([true, undefined]);
  });
});

describe("a request", () => {
  test("creates a game and plays its first moves", async () => {
    const { client, sent } = connect();
    const game = await client.createGame({ layout, moves: [{ kind: "reveal", x: 1, y: 0 }] });
    expect([game.state.rows[0], sent.length]).toEqual([".1...", 1]);
  });

  test.each(["", ".", ".."])(
    "for the id %j finds nothing, rather than another route",
    async (id) => {
      const { client } = connect();
      expect((await failure(client.openGame(id))).code).toBe("not_found");
      expect((await failure(client.rankedReplay(id))).code).toBe("not_found");
    },
  );

  test("honours Retry-After, and passes a long one on", async () => {
    const { client, faults, waits } = connect();
    faults.push(refused(429, { "retry-after": "1" }));
    await client.health();
    expect(waits).toEqual([1000]);
    faults.push(refused(429, { "retry-after": "900" }));
    expect(await failure(client.health())).toMatchObject({
      code: "rate_limited",
      retryAfterMs: 900_000,
    });
  });

  test("that must not happen twice is not repeated", async () => {
    const { client, sent, faults } = connect();
    faults.push(offline);
    expect(hasCode(await failure(client.changePassword("a", "b")), "unreachable")).toBe(true);
    expect(sent).toHaveLength(1);
  });

  test.each(["nobody", "a guest"])(
    "to sign up as %s signs in if its answer is lost",
    async (who) => {
      const { client, faults } = connect();
      const guest = who === "a guest" ? await client.playAsGuest() : undefined;
      faults.push(replyLost);
      const username = who.replace(" ", "-");
      const { playerId } = await client.signUp(username, PASSWORD);
      expect(await client.me()).toMatchObject({ username, playerId: guest?.playerId ?? playerId });

      const rival = connect();
      rival.faults.push(offline);
      expect(await failure(rival.client.signUp(username, "another password"))).toMatchObject({
        code: "username_taken",
        outcomeUnknown: false,
      });
    },
  );

  test("to create a game leaves no spare one if its answer is lost", async () => {
    const { client, faults } = connect();
    await client.playAsGuest();
    faults.push(replyLost);
    const game = await client.createGame({ layout, label: "level 1" });
    expect(await collect(client.myGames())).toMatchObject([{ gameId: game.id, label: game.label }]);
    expect(game.label).toBe("level 1");
  });

  test("to a wrong base URL says so at once, and is not taken for a missing game", async () => {
    const { id } = await connect().client.createGame({ layout });
    const astray = new Minesweeper(`${server.url}/api`, { onRetry: () => expect.unreachable() });
    for (const request of [astray.openGame(id), astray.createGame({ layout })]) {
      const error = await failure(request);
      expect(error).toMatchObject({ code: "unreachable", status: 404, outcomeUnknown: false });
      expect(error.message).toMatch(`${server.url}/api (404). The base URL is probably wrong`);
    }
  });

  test("to delete is done if its retry finds no game, but not if it finds no API", async () => {
    const { client, faults } = connect({ retries: 1 });
    const game = await client.createGame({ layout });
    faults.push(offline, async () => Response.json({ code: "not_found" }, { status: 404 }));
    expect((await failure(game.delete())).code).toBe("unreachable");
    faults.push(replyLost);
    await game.delete();
    expect((await failure(client.openGame(game.id))).code).toBe("not_found");
  });

  test("fails with the server's code and words", async () => {
    const error = await failure(connect().client.createGame({ width: 0, height: 1, mines: 1 }));
    expect(error).toMatchObject({ code: "invalid_request", status: 400, outcomeUnknown: false });
    expect(error.message).toContain("width must be");
  });
});

test("the client covers the whole main API", async () => {
  const { client, sent } = connect();
  await client.health();
  await client.signUp("every-route", PASSWORD);
  await client.signOut();
  expect((await failure(client.me())).code).toBe("unauthorized");
  await client.signIn("every-route", PASSWORD);
  await client.renewToken();

  const daily = await client.daily();
  await daily.reveal(daily.config.start.x, daily.config.start.y);
  await Promise.all((await peek(daily.id)).covered.map(({ x, y }) => daily.reveal(x, y)));
  expect([daily.isOver, (await daily.replay()).status, (await daily.analysis()).verdict]).toEqual([
    true,
    "won",
    "won",
  ]);
  expect((await client.me()).stats.intermediate.won).toBe(1);

  const today = `daily-${new Date().toISOString().slice(0, 10)}`;
  const board = daily.state.stats.threeBVPerSecond > 15 ? `${today}-bot` : today;
  const best = await client.myBest(board);
  expect(await collect(client.leaderboard(board))).toEqual([best]);
  const among = { week: "current", players: ["nobody", "Every-Route"] };
  expect(await collect(client.leaderboard(board, among))).toEqual([best]);
  expect(await client.myBest(board, { week: "2020-W01" })).toBe(null);
  expect((await failure(client.rankedReplay(best.replayId))).code).toBe("not_found");

  const games = await Promise.all(times(4, () => client.createGame({ layout })));
  await games[0].pause();
  await games[0].resume();
  expect(await games[0].hint()).toEqual(
    await client.solve({ mines: 2, rows: games[0].state.rows }),
  );
  await (await client.openGame(games[3].id)).delete();
  expect(await collect(client.myGames({ status: "unfinished", pageSize: 2 }))).toHaveLength(3);
  expect(await games[1].resign()).toMatchObject({ status: "lost", exploded: [] });
  await client.claimGame((await server.newGame({ layout })).id);
  expect((await client.mergeGuest((await server.post("/guest")).body.token)).kind).toBe("password");
  const local = localGame({ layout });
  await local.resign();
  const imported = await client.importGame(restoreGame(JSON.parse(JSON.stringify(local))));
  expect([imported.kind, (await client.importGame(local)).id]).toEqual(["imported", imported.id]);
  await imported.delete();
  await client.signOutOthers();
  expect((await client.rename("renamed")).username).toBe("renamed");
  expect((await client.exportMe()).games).toHaveLength(5);
  expect((await failure(client.signInWithOidc("a.b.c"))).code).toBe("forbidden");
  await client.changePassword(PASSWORD, "another password");
  await client.deleteAccount("another password");
  expect(client.token).toBeUndefined();
  const { playerId } = await client.playAsGuest();

  const closesAt = new Date(Date.now() + 3_600_000);
  const made = await client.createChallenge({ preset: "expert", boards: 3, closesAt });
  const challenge = await client.openChallenge(made.id);
  expect(await challenge.refresh()).toMatchObject({ boards: 3, closesAt: closesAt.toISOString() });
  expect(await collect(client.myChallenges())).toEqual([challenge.details]);
  const [, last] = [await challenge.play(), await challenge.play(2)];
  expect(last.challenge).toEqual({ challengeId: made.id, board: 2 });
  await last.resign();
  expect(await collect(challenge.boards({ pageSize: 2 }))).toHaveLength(3);
  expect(await collect(challenge.standings())).toEqual([await challenge.myEntry()]);
  expect(await collect(challenge.results(playerId, { pageSize: 1 }))).toMatchObject([
    { board: 0, status: "new" },
    { board: 2, status: "lost" },
  ]);
  expect((await challenge.close()).closed).toBe(true);
  expect((await challenge.replay(playerId, 2)).status).toBe("lost");
  await challenge.delete();

  const room = await client.createRoom({ mode: "coop", preset: "beginner" });
  const { roomId, watchId } = await room.startRound();
  const friend = await connect().client.playAsGuest();
  await server.with(bearer(friend.token)).post(`/room/${roomId}/join`);
  await room.remove(friend.playerId);
  // A socket is opened only where there is a class for it, and Node 20 has none of its own.
  const watcher = connect({ WebSocket });
  const watched = await watcher.client.watchRoom(watchId);
  await expect.poll(() => watched.status).toBe("live");
  expect(watched.state.members).toMatchObject([{ playerId }]);
  for (const open of [watched, room]) open.close();
  expect((await client.myRooms().next()).value.roomId).toBe(roomId);
  const again = await client.joinRoom(roomId);
  expect((await again.refresh()).round.number).toBe(1);
  await again.leave();
  await client.deleteAccount();

  const used = new Set(
    [...sent, ...watcher.sent].map(({ method, path }) =>
      routeKey(router(ROUTES)(method, path).route),
    ),
  );
  const unused = ROUTES.filter(
    (route) => !used.has(routeKey(route)) && !route.tag?.compat && route.token !== "operator",
  );
  // Single moves travel as batches, and the rest are pages.
  expect(
    unused
      .map(({ id }) => id)
      .sort()
      .join(" "),
  ).toBe(
    "chord docs docsFile embed flag game manifest openApi part question reveal serviceWorker unmark worker",
  );
});

test("the example bot wins", async () => {
  const command = ["--import", "tsx", "packages/client/examples/bot.js", server.url];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  expect(stdout).toMatch(/^won with \d+ moves in \d+ requests$/m);
});
test("the example duel prints what the server counted, and an interval for the difference", async () => {
  const command = ["--import", "tsx", "packages/client/examples/duel.js", server.url, "4"];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  const [, id] = /#\/challenge\/(\S+)/.exec(stdout);
  const { entries } = (await server.get(`/challenge/${id}/standings`)).body;
  expect(entries.map(({ played }) => played)).toEqual([4, 4]);

  const [solver, hasty] = [...stdout.matchAll(/ won (\d) of 4: ([\d.]+)%/g)].map(
    ([, won, rate]) => {
      expect(Number(rate)).toBe(won * 25);
      return Number(won);
    },
  );
  expect([solver, hasty].sort().reverse()).toEqual(entries.map(({ won }) => won));
  const [, difference, low, high] = /(\S+) points, 95% interval (\S+) to (\S+)/.exec(stdout);
  expect(Number(difference)).toBe((solver - hasty) * 25);
  expect(Number(low)).toBeLessThan(Number(high));
});

test("the duel's interval holds the true difference about 95 times in 100", () => {
  // Of 50 boards, each is won by only the first bot with chance 0.2, and only the second with 0.05.
  const factorial = (n) => (n === 0 ? 1 : n * factorial(n - 1));
  let coverage = 0;
  for (let first = 0; first <= 50; first++) {
    for (let second = 0; first + second <= 50; second++) {
      const same = 50 - first - second;
      const ways = factorial(50) / factorial(first) / factorial(second) / factorial(same);
      const [low, high] = differenceInterval(first, second, 50);
      if (low <= 0.15 && high >= 0.15)
        coverage += ways * 0.2 ** first * 0.05 ** second * 0.75 ** same;
    }
  }
  expect(coverage).toBeLessThan(0.975);
  expect(coverage).toBeGreaterThan(0.935);
});
