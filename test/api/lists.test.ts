// Every list ends, and gives each item once, whatever the page size.
import { readPage } from "@minesweeper/service/platform/pagination";
import { LIST_INDEX } from "@minesweeper/service/platform/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { times } from "../support/http.ts";
import { nearTheEnd, newAccount, newGuest, rankableGame } from "../support/players.ts";
import { services, setClock, useServer } from "../support/server.ts";

const server = useServer();

async function allPages(read) {
  const pages = [await read()];
  while (pages.at(-1).nextCursor) {
    expect(pages.length).toBeLessThan(100);
    pages.push(await read(pages.at(-1).nextCursor));
  }
  return pages;
}

const pagesAt = (client, path) =>
  allPages(async (cursor = "") => (await client.get(`${path}&cursor=${cursor}`)).body);

test("a list whose items share sort keys", async () => {
  const row = fc.record({ time: fc.nat(3), partition: fc.nat(1) });
  let run = 0;
  const givesEachOnce = async (rows, limit, descending) => {
    const partitions = times(2, (n) => `list-${run}-${n}`);
    const items = rows.map(({ time, partition }, n) => ({
      pk: `row#${run}#${n}`,
      sk: "row",
      pk2: partitions[partition],
      sk2: `${String(time).padStart(14, "0")}#a`,
    }));
    run++;
    await Promise.all(items.map((item) => services.table.put(item)));
    const list = { index: LIST_INDEX, partitions, descending };
    const pages = await allPages((cursor) =>
      readPage(services.table, list, { limit, cursor }, (item) => item),
    );
    const found = pages.flatMap(({ entries }) => entries);
    expect(found.map(({ pk }) => pk).sort()).toEqual(items.map(({ pk }) => pk).sort());
    const order = items.map(({ sk2 }) => sk2).sort();
    expect(found.map(({ sk2 }) => sk2)).toEqual(descending ? order.reverse() : order);
  };
  const shapes = [fc.array(row, { maxLength: 12 }), fc.integer({ min: 1, max: 5 }), fc.boolean()];
  await fc.assert(fc.asyncProperty(...shapes, givesEachOnce), { seed: 1, numRuns: 25 });
});

test("each of the API's lists, with all its items from one millisecond", async () => {
  setClock(Date.now());
  const players = await Promise.all(times(5, () => newAccount(server)));
  const [first] = players;
  const challenges = await Promise.all(times(5, () => newChallenge(first, { boards: 5 })));
  for (const [board, player] of players.entries()) {
    await challenges[0].begin(player);
    await challenges[1].begin(first, board);
    await (await nearTheEnd(await rankableGame(player, { preset: "expert" }), "won"))();
  }
  const lists = [
    ["/me/games?", "games"],
    ["/me/games?status=unfinished", "games"],
    ["/me/challenges?", "challenges"],
    [`${challenges[0].path}/standings?`, "entries"],
    [`${challenges[1].path}/results/${first.playerId}?`, "results"],
    ["/leaderboard/expert-bot?", "entries"],
    [`/leaderboard/expert-bot?players=${players.map(({ username }) => username)}`, "entries"],
  ];
  for (const [path, field] of lists) {
    const whole = (await first.get(`${path}&limit=100`)).body[field];
    expect(whole.length, path).toBeGreaterThanOrEqual(5);
    for (const limit of [1, 2, 5]) {
      const pages = await pagesAt(first, `${path}&limit=${limit}`);
      expect(
        pages.flatMap((page) => page[field]),
        path,
      ).toEqual(whole);
    }
  }
});

test("the export, past many old names, waiting messages and a socket", async () => {
  server.configure({ WEBHOOK_URL: "http://127.0.0.1:9/hook", WEBHOOK_SECRET: "A".repeat(32) });
  const player = await newGuest(server);
  const made = await newChallenge(player, { title: "Mine" });
  const entered = await newChallenge(await newGuest(server));
  const ids = [(await entered.begin(player)).id];
  for (const n of times(52, String)) {
    await player.patch("/me", { username: `renamed-${n}` });
    ids.push(
      (await player.newGame({ layout: ["*."], moves: [{ kind: "reveal", x: 1, y: 0 }] })).id,
    );
  }
  const pk = "connection#L0SM9cOFvHcCIhw=";
  await services.table.put({ pk, sk: "connection", pk1: `owner#${player.playerId}`, sk1: pk });

  const pages = await pagesAt(player, "/me/export?");
  const all = (field, id) => pages.flatMap((page) => page[field].map((item) => item[id])).sort();
  expect(all("games", "gameId")).toEqual(ids.sort());
  expect(all("challenges", "challengeId")).toEqual([made.challengeId, entered.challengeId].sort());
  expect(all("standings", "challengeId")).toEqual([entered.challengeId]);
});
