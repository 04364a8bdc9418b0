// What an upgrade from version 1.1 does beyond giving the same answers.
import { beforeEach, expect, test } from "vitest";
import { sweep } from "../support/faults.ts";
import { setClock, useServer } from "../support/server.ts";
import { readFixture } from "./fixtures.ts";

const server = useServer();
const { now, items, exchanges } = readFixture("release-1.1.json");
const coop = items.find(({ origin }) => origin === "coop");
const path = `/game/${coop.pk.split("#")[2]}`;
const headersFor = (start) =>
  exchanges.find(({ request }) => request[1].startsWith(start)).request[3];

beforeEach(async () => {
  setClock(now);
  for (const item of items) await server.putItem(item);
});

test("one that was brought to a room without an owner is its first player's", async () => {
  await server.putItem({ ...coop, origin: "server" });
  const [host, friend] = [headersFor("/room/86886335"), headersFor(path)];
  const statuses = () =>
    Promise.all(
      [host, friend, {}].map(async (headers) => (await server.get(path, headers)).status),
    );
  expect(await statuses()).toEqual([200, 200, 404]);
  setClock(now + 8 * 86_400_000);
  expect(await statuses()).toEqual([200, 404, 404]);
});

test("a challenge's wins come to be in the standings of its boards", async () => {
  const { id, organiser } = items.find(({ title }) => title === "Kept");
  await server.get(`/challenge/${id}`);
  await sweep();
  for (const board of [0, 1]) {
    const { entries } = (await server.get(`/challenge/${id}/standings?board=${board}`)).body;
    expect(entries).toMatchObject([{ rank: 1, playerId: organiser, try: 1 }]);
  }
  expect((await server.itemsAbout(id)).filter(({ pk3 }) => pk3)).toEqual([]);
});
