// Several players play one challenge at once. Whatever the store does, each board must be the same
// for all, and the standings must be the sum of the games that are stored.
import { isDeepStrictEqual } from "node:util";
import { seededRandom } from "@minesweeper/engine";
import { newChallenge } from "../support/challenges.ts";
import { sweep } from "../support/faults.ts";
import { times } from "../support/http.ts";
import { bearer, newGuest, storedGame } from "../support/players.ts";
import { setClock } from "../support/server.ts";
import { unreliableStore, untilAnswered } from "./unreliable-store.ts";

/** Returns what went wrong. The seed draws the faults and how each game ends. */
export async function simulateChallenges(
  server,
  { seed, rounds, players, boards, tries: most = 1, alter },
) {
  const random = seededRandom(seed);
  const store = unreliableStore(server.proxy, random, alter);
  const servers = [server, await server.another()];
  const guests = await Promise.all(times(players, () => newGuest(server)));
  const report = { games: 0, struck: store.struck, wrongs: [] };

  for (let round = 0; round < rounds && report.wrongs.length === 0; round++) {
    const challenge = await newChallenge(guests[0], { boards, tries: most });
    const ending = () => ["won", "won", "lost", "left"][random(4)];
    const series = guests.flatMap((guest) =>
      times(boards, (board) => {
        // Only the last try can be left unfinished.
        const endings = [...times(random(most), () => ["won", "lost"][random(2)]), ending()];
        return endings.map((ending, index) => ({ guest, board, try: index + 1, ending }));
      }),
    );
    const tries = series.flat();
    const clientsOf = ({ token }) => servers.map((one) => one.with(bearer(token)));
    await store.during(() =>
      Promise.all(
        series.map(async (ones) => {
          for (const one of ones) await playOut(challenge, one, clientsOf(one.guest));
        }),
      ),
    );
    // The first sweep meets faults too.
    await store.during(() => sweep().catch(() => {}));
    await sweep();
    report.games += tries.length;
    report.wrongs.push(...(await audit(challenge, tries)));

    await store.during(() => untilAnswered(() => guests[0].delete(challenge.path)));
    setClock(Date.now() + 61_000);
    await sweep();
    const ids = [challenge.challengeId, ...tries.flatMap(({ ids }) => ids)];
    const left = (await server.items()).filter(({ pk }) => ids.some((id) => pk.includes(id)));
    report.wrongs.push(...left.map(({ pk, sk }) => `${pk} ${sk} outlived its challenge`));
  }
  return report;
}

/** Every request goes to both servers at once. */
async function playOut({ path, gameConfig }, one, clients) {
  const toBoth = (path, body) =>
    Promise.all(clients.map((client) => untilAnswered(() => client.post(path, body))));
  const begun = await toBoth(`${path}/games`, { board: one.board, try: one.try });
  one.ids = begun.map(({ body }) => body.gameId);
  one.created = begun.filter(({ status }) => status === 201).length;
  await toBoth(`/game/${one.ids[0]}/reveal`, gameConfig.start);
  if (one.ending === "left") return;

  const { minefield } = (await untilRead(() => storedGame(one.ids[0]))).game;
  const { width } = gameConfig;
  const moves = [...minefield.keys()]
    .filter((id) => Boolean(minefield[id]) === (one.ending === "lost"))
    .map((id) => ({ kind: "reveal", x: id % width, y: Math.floor(id / width) }));
  setClock(Date.now() + 7);
  await toBoth(`/game/${one.ids[0]}/moves`, { moves });
}

const untilRead = (read) => read().catch(() => untilRead(read));

async function audit(challenge, tries) {
  const wrongs = [];
  const minefields = [];
  const totals = new Map();
  const winners = new Map();
  for (const { guest, board, try: attempt, ending, ids, created } of tries) {
    const { game } = await storedGame(ids[0]);
    if (ids[0] !== ids[1] || created > 1) wrongs.push(`board ${board} gave a player two games`);
    minefields[board] ??= game.minefield;
    if (!isDeepStrictEqual(game.minefield, minefields[board]))
      wrongs.push(`board ${board} differs`);
    if (game.status !== (ending === "left" ? "playing" : ending)) {
      wrongs.push(`a game that was to be ${ending} is ${game.status}`);
    }
    const [name, played, won, totalMs] = totals.get(guest) ?? [guest.username, 0, 0, 0];
    const isWon = game.status === "won" && !winners.has(`${board} ${name}`);
    if (isWon) winners.set(`${board} ${name}`, `${attempt} ${game.elapsedMs}`);
    totals.set(guest, [
      name,
      played + Number(attempt === 1),
      won + Number(isWon),
      totalMs + isWon * game.elapsedMs,
    ]);
  }
  const [expected, shown] = [[...totals.values()].sort(), (await challenge.scores()).sort()];
  if (!isDeepStrictEqual(shown, expected)) {
    wrongs.push(`the standings are ${shown.join(" ")}, but the games make ${expected.join(" ")}`);
  }
  const listed = new Map();
  for (const board of minefields.keys()) {
    for (const row of await challenge.winners(board))
      listed.set(`${board} ${row.username}`, `${row.try} ${row.elapsedMs}`);
  }
  if (!isDeepStrictEqual(listed, winners))
    wrongs.push(`the winners are ${[...listed]}, but the games make ${[...winners]}`);
  return wrongs;
}
