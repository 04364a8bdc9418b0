import { afterEach, beforeEach, expect, test } from "vitest";
import { sweep } from "../support/faults.ts";
import { setClock, useServer } from "../support/server.ts";
import { readFixture } from "./fixtures.ts";

const server = useServer();
const { now, items, exchanges } = readFixture("release-1.1.json");
// The host of a room that has had a co-op round, and is in a race that they have lost.
const [, path, , host] = exchanges.find(
  ({ request: [, path, , headers] }) => path.startsWith("/room/") && headers,
).request;

beforeEach(async () => {
  setClock(now);
  for (const item of items) await server.putItem(item);
});
afterEach(() => server.emptyTable());

test("a race of 1.1 waits until its limit, and the next round for 30 seconds", async () => {
  const waitOf = ({ round }) => Date.parse(round.endsAt) - Date.parse(round.startsAt);
  expect(waitOf((await server.get(path, host)).body)).toBe(600_000);
  const { round } = (await server.post(`${path}/rounds`, { number: 3 }, host)).body;
  setClock(round.startsAt);
  await server.post(`/game/${round.gameId}/resign`, {}, host);
  expect(waitOf((await server.get(path, host)).body)).toBe(30_000);
});

test.for([false, true])(
  "a room of 1.1 is listed and exported (changed before the sweep: %s)",
  async (changed) => {
    if (changed) await server.post(`${path}/rounds`, { number: 3, mode: "coop" }, host);
    await sweep();
    const { rooms } = (await server.get("/me/rooms", host)).body;
    expect(rooms).toMatchObject([
      { roomId: path.split("/")[2], members: [{ seat: 0 }, { seat: 1 }] },
    ]);
    const { games } = (await server.get("/me/export", host)).body;
    expect(games.map(({ kind }) => kind).sort()).toEqual(["coop", "race"]);
  },
);
