import { hasCode, Minesweeper } from "@minesweeper/client";
import { localGame, restoreGame } from "@minesweeper/client/local";
import { MOVE_KINDS, seededRandom } from "@minesweeper/engine";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { setClock, useServer } from "./support/server.ts";

const server = useServer();
const layout = ["*....", ".....", "...*."];

const throughJson = (game) => restoreGame(JSON.parse(JSON.stringify(game)));
const outcome = (promise) => promise.catch((error) => ({ code: error.code }));
/** A server says why a game does not rank, and counts its versions by the request. */
const seen = ({ unrankedReason, version, ...rest }) => rest;

test.each([
  { layout, lives: 2 },
  { layout, start: { x: 4, y: 0 } },
  { width: 5, height: 5, mines: 4, seed: "a", lives: 3 },
  { width: 6, height: 5, mines: 5, seed: "b", difficulty: "easy" },
  { width: 4, height: 4, mines: 3, seed: "c", firstClick: "safe" },
])("saved and restored at every step, %j plays as it does on a server", async (settings) => {
  const random = seededRandom(JSON.stringify(settings));
  setClock(Date.now());
  for (let round = 0; round < 3; round++) {
    const remote = await new Minesweeper(server.url).createGame(settings);
    let local = localGame(settings);
    expect(local.config).toEqual(remote.config);

    for (let step = 0; step < 200 && !local.isOver; step++) {
      const [x, y] = [random(local.config.width), random(local.config.height)];
      const kind = random(2) ? "reveal" : MOVE_KINDS[random(MOVE_KINDS.length)];
      const call = ["pause", "resume", "resume", "resume", "hint", "waste", "replay"][random(24)];
      const act = async (game) =>
        seen(
          (await game[step > 25 ? "resign" : (call ?? "play")](
            call ? undefined : { kind, x, y },
          )) ?? {},
        );
      expect(await outcome(act(local))).toEqual(await outcome(act(remote)));
      local = throughJson(local);
      setClock(Date.now() + random(3000));
    }
    expect(seen(local.state)).toEqual(seen(remote.state));
    expect(await local.replay()).toEqual(await remote.replay());
    expect(await local.analysis()).toEqual(await remote.analysis());
  }
});

test("its JSON holds a finished game, with the device's times", async () => {
  setClock(Date.parse("2027-01-01T00:00:00Z"));
  const game = localGame({
    layout: [".*."],
    label: "one",
    moves: [{ kind: "reveal", x: 0, y: 0 }],
  });
  await game.reveal(0, 0);
  setClock(Date.now() + 1500);
  await game.reveal(2, 0);
  expect(game.state.stats).toMatchObject({ clicks: 3 });
  expect(JSON.parse(JSON.stringify(game))).toEqual({
    layout: [".*."],
    moves: [
      { kind: "reveal", x: 0, y: 0, atMs: 0 },
      { kind: "reveal", x: 2, y: 0, atMs: 1500 },
    ],
    gameConfig: { width: 3, height: 1, mines: 1, firstClick: "unprotected", noGuess: false },
    wasted: 1,
    playedAt: "2027-01-01T00:00:01.500Z",
    label: "one",
    requestKey: game.id,
    format: 1,
    version: 3,
    elapsedMs: 1500,
  });
  expect(game.id).toMatch(/^\w{16,}$/);
});

test("it tells its listeners, skips a move whose condition fails, and deals afresh", async () => {
  const [game, other] = [localGame({ preset: "expert" }), localGame({ preset: "expert" })];
  const told = [];
  game.subscribe(({ status }) => told.push(status));
  await Promise.all([game.reveal(4, 4), other.reveal(4, 4)]);
  const late = await game.play({ kind: "reveal", x: 20, y: 9, ifFirst: true }).catch((e) => e);
  expect([told, hasCode(late, "skipped")]).toEqual([["playing"], true]);
  expect(game.toJSON().layout).not.toEqual(other.toJSON().layout);
});

test.each([
  [{}, "Missing: width, height, mines"],
  [{ preset: "huge" }, "preset must be one of"],
  [{ preset: "expert", mines: 3 }, "mines cannot be sent with preset"],
  [{ layout, noGuess: true }, "noGuess cannot be sent with layout"],
  [{ layout, firstClick: "safe" }, "firstClick cannot be sent with layout"],
  [{ width: 3, height: 3, mines: 9 }, "mines must be"],
  [{ width: 3, height: 3, mines: 1, noGuess: true }, "noGuess needs a width"],
  [{ preset: "expert", difficulty: "hard", noGuess: false }, "difficulty"],
  [{ preset: "expert", firstClick: "unprotected", start: { x: 0, y: 0 } }, "start"],
  [{ preset: "expert", lives: 0 }, "lives must be"],
])("%j is refused, in the words of a server", async (settings, cause) => {
  const { code, message } = await new Minesweeper(server.url)
    .createGame(settings)
    .catch((error) => error);
  expect(message).toContain(cause);
  expect(() => localGame(settings)).toThrow(expect.objectContaining({ code, message }));
});

test("what is no saved game is refused with its cause", async () => {
  const saved = localGame({ layout, moves: [{ kind: "reveal", x: 1, y: 0 }] }).toJSON();
  for (const [given, cause] of [
    [null, "no saved game"],
    [JSON.stringify(saved), "JSON.parse"],
    [{ ...saved, format: 2 }, "newer client"],
    [{ ...saved, layout: null }, "do not agree"],
    [{ ...saved, layout: ["*."] }, "do not agree"],
    [{ ...saved, moves: [...saved.moves, ...saved.moves] }, "do not agree"],
  ]) {
    expect(() => restoreGame(given)).toThrow(cause);
  }
});

test("the main entry holds nothing of the engine or the solver", async () => {
  const entryPoints = ["packages/client/src/index.ts"];
  const { metafile } = await build({ entryPoints, bundle: true, write: false, metafile: true });
  expect(Object.keys(metafile.inputs).filter((path) => /engine|solver/.test(path))).toEqual([]);
});

test("a server's game counts the clicks that changed nothing", async () => {
  const sent = [];
  const client = new Minesweeper(server.url, {
    fetch(url, init) {
      sent.push(JSON.parse(init.body ?? "{}"));
      return fetch(url, init);
    },
  });
  const game = await client.createGame({ layout, moves: [{ kind: "chord", x: 0, y: 0 }] });
  await game.reveal(1, 0);
  await game.reveal(1, 0);
  await game.chord(1, 0);
  game.waste(1500);
  await game.flag(0, 0);
  await game.resign();
  expect(sent.slice(1).map(({ moves, wasted }) => (moves ? moves[0].wasted : wasted))).toEqual([
    1,
    undefined,
    undefined,
    1000,
    500,
  ]);
  expect(game.state.stats.clicks).toBe(1505);
});
