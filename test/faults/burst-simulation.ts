// Two tabs click on one game without waiting for answers, while the store and the line misbehave. Each
// has a row to itself, so the log shows just what became of its clicks, and in which order.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Minesweeper } from "@minesweeper/client";
import { seededRandom } from "@minesweeper/engine";
import { times } from "../support/http.ts";
import { storedGame, storedLog } from "../support/players.ts";
import { unreliableLine } from "./unreliable-network.ts";
import { unreliableStore } from "./unreliable-store.ts";

const WIDTH = 4;
/** All but the last row are mines, so a reveal that is played without its flag ends the game. */
const LAYOUT = [..."**."].map((cell) => cell.repeat(WIDTH));

export async function simulateBursts(server, { seed, games, clicks, alter }) {
  const random = seededRandom(seed);
  const store = unreliableStore(server.proxy, random);
  const line = unreliableLine(random, [server.url, (await server.another()).url], alter);
  const client = new Minesweeper(server.url, { fetch: line.fetch, retries: Infinity });
  const report = { clicks: 0, resent: 0, struck: line.struck, wrongs: [] };

  async function playRow(id, y) {
    const game = await client.openGame(id);
    const flags = new Set();
    const expected = { moves: [], wasted: 0 };
    const answers = [];
    const hear = (answer) => answers.push(answer.catch(({ code }) => report.wrongs.push(code)));
    for (let click = 0; click < clicks; click++) {
      const x = random(WIDTH);
      const kind = flags.has(x) ? ["unmark", "reveal"][random(2)] : "flag";
      if (kind === "flag") flags.add(x);
      if (kind === "unmark") flags.delete(x);
      if (kind === "reveal") expected.wasted++;
      else expected.moves.push(`${kind} ${x}`);
      if (random(8) === 0) {
        game.waste();
        expected.wasted++;
      }
      hear(game.play({ kind, x, y }));
      if (random(10) === 0) {
        const kept = JSON.parse(JSON.stringify(game.unsent));
        hear(client.openGame(id).then((tab) => tab.resend(kept)));
        report.resent += kept.length;
      }
      await sleep(random(40));
    }
    await Promise.all(answers);
    report.clicks += clicks;
    return expected;
  }

  for (let round = 0; round < games && report.wrongs.length === 0; round++) {
    const { id } = await client.createGame({ layout: LAYOUT });
    let rows;
    await store.during(async () => {
      rows = await Promise.all(times(2, (y) => playRow(id, y)));
      await line.drained();
    });
    const log = await storedLog(id);
    for (const [row, { moves }] of rows.entries()) {
      const found = log.filter(({ y }) => y === row).map(({ kind, x }) => `${kind} ${x}`);
      if (!isDeepStrictEqual(found, moves))
        report.wrongs.push(`sent [${moves}], but the log has [${found}]`);
    }
    const { wasted = 0 } = (await storedGame(id)).game;
    const sent = rows[0].wasted + rows[1].wasted;
    if (wasted !== sent) report.wrongs.push(`${sent} clicks were useless, but it counts ${wasted}`);
  }
  return report;
}
