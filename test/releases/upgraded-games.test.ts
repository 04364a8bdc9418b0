// Games of version 1.1 that its fixture lacks, made from those that it has.
import { beforeEach, expect, test } from "vitest";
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
