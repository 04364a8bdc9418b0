import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { PRESETS } from "@minesweeper/engine";
import {
  bytesOf,
  changeDatabase,
  REPLACE_ROW,
  rowOf,
} from "../../packages/local/src/sqlite/database.ts";
import { itemFromJson } from "../../packages/local/src/sqlite/item-json.ts";
import { figure, outcome, printTable } from "../report.ts";
import { Caller } from "./caller.ts";
import { median, playAll, REAL, scriptOf, timed, times } from "./load.ts";
import type { Rig } from "./rig.ts";

const FEW_GAMES = 10_000;
const ROUNDS = 5;
/** More games in the table must cost nothing, and two equal servers differ by up to this. */
const SAME_COST = 1.1;

type Measure = () => Promise<number[]>;

export async function benchScaling(rig: Rig): Promise<void> {
  const callerOn = async (games: number, headers: Record<string, string>): Promise<Caller> =>
    new Caller((await rig.startServer("", folderOf(rig, games))).url, headers);
  const [few, many] = [await fill(rig, FEW_GAMES), await fill(rig, FEW_GAMES * 10)];
  const small = await callerOn(FEW_GAMES, few);
  const large = await callerOn(FEW_GAMES * 10, many);
  const steps: [string, Measure, Measure][] = [
    // These come first, while neither server has been warmed up more than the other.
    ["a move, 10,000 → 100,000 games", moves(small, 1), moves(large, 1)],
    ["a list page, 10,000 → 100,000 games", lists(small, 1), lists(large, 1)],
    ["a move, 26×25 → 81×81 cells", moves(small, 1, sized(26, 25)), moves(small, 1, sized(81, 81))],
    ["a move, 81×81 → 256×256", moves(small, 1, sized(81, 81)), moves(small, 1, sized(256, 256))],
    ["a move, 3 → 30 players", moves(small, 3), moves(small, 30)],
    ["a list page, 3 → 30 players", lists(small, 3), lists(small, 30)],
  ];

  const rows = [];
  for (const [step, less, more] of steps) {
    const [before, after] = [[], []] as [number[], number[]];
    await less();
    await more();
    for (let round = 0; round < ROUNDS; round++) {
      before.push(...(await less()));
      after.push(...(await more()));
    }
    const ratio = median(after) / median(before);
    const most = step.endsWith("games") ? SAME_COST : 10;
    rows.push({
      step,
      "median ms": `${figure(median(before))} → ${figure(median(after))}`,
      ratio: figure(ratio),
      target: `${most}: ${outcome(ratio <= most)}`,
    });
  }
  printTable("Ten times as much. Any error would have ended the run.", rows);

  await rig.stopServers();
  const starts = [];
  for (const games of [0, FEW_GAMES, FEW_GAMES * 10]) {
    const { DATA_DIR } = folderOf(rig, games);
    const ms = await timed(() => rig.startServer("", { DATA_DIR }));
    const { size } = statSync(join(DATA_DIR, "minesweeper.sqlite"));
    starts.push({ games, MB: figure(size / 1e6), ms: figure(ms) });
  }
  printTable("A start, which checks the whole database.", starts);
}

function folderOf(rig: Rig, games: number): { DATA_DIR: string } {
  return { DATA_DIR: join(rig.folder, `${games} games`) };
}

/** Fills a folder with copies of one game, which is quicker than asking for each. It gives their owner's headers. */
async function fill(rig: Rig, games: number): Promise<Record<string, string>> {
  const { DATA_DIR } = folderOf(rig, games);
  const server = await rig.startServer("", { DATA_DIR });
  const { token } = JSON.parse(
    await server.send("/account", { username: "collector", password: "benchmark" }),
  );
  const headers = { authorization: `Bearer ${token}` };
  const id = await new Caller(server.url, headers).newGame({
    ...PRESETS.expert,
    moves: [{ kind: "reveal", x: 3, y: 3 }],
  });
  await rig.stopServers();

  await changeDatabase(join(DATA_DIR, "minesweeper.sqlite"), (database) => {
    const game = database.prepare("SELECT * FROM items WHERE sk = ?").get(bytesOf("game"));
    const replace = database.prepare(REPLACE_ROW);
    for (let made = 1; made < games; made++) {
      const newId = randomUUID();
      // An index's keys hold the start of the id.
      const json = game.item.replaceAll(id, newId).replaceAll(id.slice(0, 8), newId.slice(0, 8));
      replace.run(...rowOf(game.table_name, itemFromJson(json), json));
    }
  });
  return headers;
}

function sized(width: number, height: number): typeof PRESETS.expert {
  return { width, height, mines: Math.round((width * height) / 5) };
}

function moves(server: Caller, players: number, size = PRESETS.expert): Measure {
  const scripts = times(players, (player) => scriptOf(size, String(player), players > 1 ? 20 : 60));
  return async () => (await playAll(server, scripts, REAL)).latencies;
}

function lists(account: Caller, players: number): Measure {
  return async () => {
    const latencies: number[] = [];
    await Promise.all(
      times(players, async () => {
        for (let page = 0; page < (players > 1 ? 8 : 30); page++) {
          latencies.push(await timed(() => account.send("/me/games")));
        }
      }),
    );
    return latencies;
  };
}
