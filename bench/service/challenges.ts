import { join } from "node:path";
import { Minesweeper } from "@minesweeper/client";
import { openStore, readSettings, startServer } from "@minesweeper/local";
import { entryKey, listedEntry, newEntry } from "@minesweeper/service/challenges/entries";
import { log } from "@minesweeper/service/platform/log";
import type { Store, Table } from "@minesweeper/service/platform/table";
import { type Player, playerKey } from "@minesweeper/service/players/store";
import { servedFunctions } from "../../functions/index.ts";
import { playChallenge } from "../../packages/client/examples/playing.js";
import { figure, outcome, printTable } from "../report.ts";
import { Caller } from "./caller.ts";
import { median, timed } from "./load.ts";
import type { Rig } from "./rig.ts";

const BOARDS = 1000;
const AT_ONCE = 16;
const [FEW, MANY] = [100, 10_000];
const PAGE = 20;

/** The example bot plays a long challenge. Its client never retries, so any error ends the run. */
export async function benchChallengeBot(rig: Rig): Promise<void> {
  let requests = 0;
  const bot = new Minesweeper((await rig.startServer()).url, {
    retries: 0,
    fetch(url, init) {
      requests++;
      return fetch(url, init);
    },
  });
  const { playerId } = await bot.playAsGuest();
  const challenge = await bot.createChallenge({ preset: "expert", boards: BOARDS });
  const ms = await timed(() => playChallenge(bot, challenge.id, undefined, AT_ONCE));

  const entry = await challenge.myEntry();
  let wins = 0;
  for await (const { status } of challenge.results(playerId, { pageSize: 100 })) {
    if (status === "won") wins++;
  }
  printTable(`The example bot on ${BOARDS} expert boards, ${AT_ONCE} at a time, with no error.`, [
    {
      finished: entry?.finished ?? 0,
      "won, by the standings": entry?.won ?? 0,
      "won, by the games": wins,
      requests,
      seconds: figure(ms / 1000),
      target: outcome(entry?.finished === BOARDS && entry.won === wins),
    },
  ]);
}

/** The server runs in this process, so that its store can be filled and watched. */
export async function benchStandings(rig: Rig): Promise<void> {
  log.setLogLevel("WARN");
  const settings = readSettings({ DATA_DIR: join(rig.folder, "standings"), PORT: "0" });
  const { store, close } = await openStore(settings);
  let itemsRead = 0;
  const watched = watching(store, (count) => (itemsRead += count));
  const { url, services, stop } = await startServer(
    settings,
    servedFunctions(settings.service),
    watched,
  );
  const server = new Caller(url);
  const lists = [];
  for (const entrants of [FEW, MANY]) {
    const id = await challengeWith(url, services.table, entrants);
    const path = `/challenge/${id}/standings?limit=${PAGE}`;
    lists.push({ entrants, path, query: "", lastRank: 0, items: 0, latencies: [] as number[] });
  }

  // The two take turns, until every page of the larger has been read.
  for (let page = 0; page < MANY / PAGE; page++) {
    for (const list of lists) {
      itemsRead = 0;
      const ms = await timed(async () => {
        const { entries, nextCursor } = JSON.parse(await server.send(list.path + list.query));
        list.query = nextCursor ? `&cursor=${nextCursor}` : "";
        list.lastRank = Math.max(list.lastRank, entries.at(-1)?.rank ?? 0);
      });
      list.latencies.push(ms);
      list.items = Math.max(list.items, itemsRead);
    }
  }
  await stop();
  close();

  const baseline = median(lists[0]?.latencies ?? []);
  printTable(
    `Every page of ${PAGE} standings. Index rows and names count as items.`,
    lists.map(({ entrants, lastRank, items, latencies }) => ({
      entrants,
      "last rank read": lastRank,
      "most items read for a page": items,
      "median ms": figure(median(latencies)),
      "times as long": figure(median(latencies) / baseline),
    })),
  );
}

/** The entrants go straight into the table, since playing for them all would take many minutes. */
async function challengeWith(url: string, table: Table, entrants: number): Promise<string> {
  const organiser = new Minesweeper(url);
  await organiser.playAsGuest();
  const { id } = await organiser.createChallenge({ preset: "beginner", boards: 20 });
  for (let index = 0; index < entrants; index++) {
    const [name, now, won] = [`entrant-${entrants}-${index}`, Date.now(), index % 21];
    const player: Player = { id: name, username: name, kind: "guest", tokens: [], created: now };
    const entry = { ...newEntry(id, name, now), played: 20, won, totalMs: won * index };
    await Promise.all([
      table.put({ ...player, ...playerKey(name) }),
      table.put({ ...listedEntry(entry), ...entryKey(id, name) }),
    ]);
  }
  return id;
}

function watching(store: Store, onRead: (items: number) => void): Store {
  return {
    get: (key) => store.get(key).finally(() => onRead(1)),
    getAll: (keys) => store.getAll(keys).finally(() => onRead(keys.length)),
    async query(range, after) {
      const page = await store.query(range, after);
      onRead(page.items.length);
      return page;
    },
    write: (write) => store.write(write),
    putAll: (items) => store.putAll(items),
    deleteAll: (keys) => store.deleteAll(keys),
    checkHealth: () => store.checkHealth(),
  };
}
