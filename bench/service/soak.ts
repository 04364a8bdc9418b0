// Keeps the real command busy with every kind of route, and watches its memory and its folder.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PRESETS } from "@minesweeper/engine";
import { backUp } from "@minesweeper/local";
import WebSocket from "ws";
import { figure, outcome, printTable } from "../report.ts";
import { median, scriptOf, times } from "./load.ts";
import { type Rig, ROOT } from "./rig.ts";

const REQUESTS = 100_000;
const REQUESTS_A_STAGE = 20_000;
const PLAYERS = 8;
const ROUNDS_AN_ACCOUNT = 50;
const ROUNDS_A_GUEST = 3;
/** Memory swings with each collection and hash, so a stage's figure is a median of its last samples. */
const REQUESTS_A_SAMPLE = 100;
const SAMPLES_A_FIGURE = 40;
const MOST_MEMORY_GROWTH = 1.1;
const MOST_DISK_OVERHEAD = 3;

const REPORTS_MEMORY = `process.on("message", () => process.send(process.memoryUsage.rss()));`;
const SCRIPTS = times(50, (index) => scriptOf(PRESETS.beginner, `soak ${index}`));
const PAGES = ["/health", "/", "/docs", "/openapi.json"];
const BOARDS = ["beginner", "intermediate-no-guess", "intermediate-no-guess-bot"];

/** The fields that the players read from answers. */
type Answer = Readonly<Record<Field, string>> & { readonly round: { readonly gameId: string } };
type Field = "token" | "playerId" | "gameId" | "challengeId" | "roomId" | "url" | "game_id" | "id";
type Call = (route: string, body?: object, token?: string) => Promise<Answer>;

export async function benchSoak(rig: Rig): Promise<void> {
  // Not the rig's usual server, which has no sweeper.
  const { child, dataDir, url } = await rig.startCommand(ROOT, { footer: { js: REPORTS_MEMORY } });
  const samples = await keepBusy(child, url);
  const stages = times(REQUESTS / REQUESTS_A_STAGE, (stage) => {
    const requests = (stage + 1) * REQUESTS_A_STAGE;
    const end = requests / REQUESTS_A_SAMPLE;
    return { requests, bytes: median(samples.slice(end - SAMPLES_A_FIGURE, end)) };
  });
  printTable(
    `Soak: ${PLAYERS} players on every kind of route`,
    stages.map(({ requests, bytes }) => ({ requests, "resident MB": megabytes(bytes) })),
  );

  const onDisk = sizeOf(dataDir);
  const backup = `${dataDir}.backup`;
  await backUp(dataDir, backup);
  const live = statSync(backup).size;
  printTable("At the end", [
    row(
      "memory, against the first stage",
      stages.at(-1)?.bytes,
      stages[0]?.bytes,
      MOST_MEMORY_GROWTH,
    ),
    row("the folder, against its backup", onDisk, live, MOST_DISK_OVERHEAD),
  ]);
}

/** Gives the server's resident bytes, sampled as the requests go by. Any other refusal than 429 ends it. */
async function keepBusy(server: ChildProcess, url: string): Promise<number[]> {
  const samples: number[] = [];
  server.on("message", (bytes) => samples.push(Number(bytes)));
  let answered = 0;

  const call: Call = async (route, body, token) => {
    const [method, path] = route.split(" ");
    const headers = {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    // A machine that is busy with other things cannot hash every password in time.
    if (response.status === 429) {
      await sleep(Number(response.headers.get("retry-after")) * 1000);
      return call(route, body, token);
    }
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${text}`);
    if (++answered % REQUESTS_A_SAMPLE === 0) server.send("memory");
    return text.startsWith("{") ? JSON.parse(text) : {};
  };

  await Promise.all(times(PLAYERS, (seat) => play(call, seat, () => answered >= REQUESTS)));
  return samples;
}

/** One player after another signs up and plays. Every second one then deletes the account. */
async function play(call: Call, seat: number, isDone: () => boolean): Promise<void> {
  const password = "benchmark";
  const user = await call("POST /users", { username: `user-${seat}`, password });
  for (let turn = 0; !isDone(); turn++) {
    const credentials = { username: `player-${seat}-${turn}`, password };
    await call("DELETE /session", undefined, (await call("POST /account", credentials)).token);
    const signedIn = await call("POST /session", credentials);
    const { token } = await call("PUT /session", undefined, signedIn.token);
    const player: Call = (route, body) => call(route, body, token);
    await player("POST /daily");
    // Seats differ, so that their hashes do not all come at once.
    for (let round = seat; round < ROUNDS_AN_ACCOUNT && !isDone(); round++) {
      await playGame(round % 3 === 0 ? call : player, round);
      await lookAround(player, round);
      await playCompatGames(call, user.id, seat === 0);
      if (round % ROUNDS_A_GUEST === 0) await playWithGuest(call, token);
    }
    await player("PATCH /me", { username: `renamed-${seat}-${turn}` });
    await player("GET /me/export");
    if (turn % 2 === 0) await player("PUT /me/password", { password, newPassword: password });
    else await player("DELETE /me", { password });
  }
}

async function playGame(call: Call, round: number): Promise<void> {
  const { settings, moves = [] } = SCRIPTS[round % SCRIPTS.length] ?? {};
  const game = `/game/${(await call("POST /game", settings)).gameId}`;
  for (const action of ["question", "unmark"]) await call(`POST ${game}/${action}`, { x: 0, y: 0 });
  await call(`POST ${game}/reveal`, { x: 0, y: 0 });
  for (const action of ["hint", "pause", "resume"]) await call(`POST ${game}/${action}`);
  await call(`POST ${game}/chord`, { x: 0, y: 0 });
  const half = moves.length >> 1;
  for (const { kind, x, y } of moves.slice(1, half)) await call(`POST ${game}/${kind}`, { x, y });
  await call(`POST ${game}/moves`, { moves: moves.slice(half) });
  for (const part of ["", "/replay", "/analysis"]) await call(`GET ${game}${part}`);
  if (round % 4 === 0) await call(`DELETE ${game}`);
}

async function lookAround(call: Call, round: number): Promise<void> {
  await call("POST /game", {
    preset: "beginner",
    noGuess: true,
    moves: [{ kind: "reveal", x: 4, y: 4 }],
  });
  await call("POST /solve", { mines: 2, rows: ["1..", "..."] });
  for (const path of ["/me", "/me/games?limit=5", "/me/games?status=won"])
    await call(`GET ${path}`);
  for (const board of BOARDS) await call(`GET /leaderboard/${board}`);
  await call(`GET ${PAGES[round % PAGES.length]}`);
}

async function playWithGuest(call: Call, hostToken: string): Promise<void> {
  const { token, playerId } = await call("POST /guest");
  const host: Call = (route, body) => call(route, body, hostToken);
  const guest: Call = (route, body) => call(route, body, token);

  const { challengeId } = await host("POST /challenge", { preset: "beginner" });
  const challenge = `/challenge/${challengeId}`;
  await guest(`POST /game/${(await guest(`POST ${challenge}/games`)).gameId}/resign`);
  for (const part of ["standings", `results/${playerId}`]) await guest(`GET ${challenge}/${part}`);
  await host(`POST ${challenge}/close`);

  const { roomId } = await host("POST /room", { mode: "coop", preset: "beginner" });
  await guest(`POST /room/${roomId}/join`);
  const socket = new WebSocket((await guest("GET /live")).url);
  await once(socket, "open");
  socket.send(JSON.stringify({ action: "watch", roomId, token }));
  await once(socket, "message");
  const { round } = await host(`POST /room/${roomId}/rounds`, { number: 1 });
  await host(`POST /game/${round.gameId}/flag`, { x: 0, y: 0 });
  await guest(`POST /game/${round.gameId}/reveal`, { x: 4, y: 4 });
  socket.close();
  await guest(`POST /room/${roomId}/leave`);
}

/** The `board` API has one board for everybody, so only one player uses it. */
async function playCompatGames(call: Call, userId: string, hasBoard: boolean): Promise<void> {
  const { game_id } = await call("POST /new", { width: 9, height: 9, mines_count: 10 });
  await call("POST /turn", { game_id, row: 0, col: 0 });
  const size = { rows: 9, columns: 9, mines: 10 };
  await call(`PUT /games/${(await call("POST /games", size)).id}/cells/0/0`);
  await call("GET /games?limit=5");
  const games = `/users/${userId}/games`;
  await call(`PUT ${games}/${(await call(`POST ${games}`, size)).id}/reveal/0/0`);
  await call(`GET ${games}?limit=5`);
  if (!hasBoard) return;
  await call("POST /board", { width: 9, height: 9, bombs_count: 10 });
  await call("PATCH /flag", { line: 0, column: 0 });
}

function sizeOf(folder: string): number {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0)
    .reduce((sum, size) => sum + size, 0);
}

function megabytes(bytes: number): string {
  return figure(bytes / 1e6);
}

function row(
  measure: string,
  bytes = Number.NaN,
  base = Number.NaN,
  most = 1,
): Record<string, string> {
  return {
    measure,
    MB: `${megabytes(bytes)} against ${megabytes(base)}`,
    ratio: figure(bytes / base),
    target: `${most}: ${outcome(bytes / base <= most)}`,
  };
}
