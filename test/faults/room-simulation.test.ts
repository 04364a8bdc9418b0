import { expect, test } from "vitest";
import { times } from "../support/http.ts";
import { useServerOnDynamoDb } from "../support/server.ts";
import { simulateRooms } from "./room-simulation.ts";
import { withoutWriter } from "./unreliable-network.ts";

const server = useServerOnDynamoDb();
const seed = process.env.SEED ?? "rooms";
// `npm run simulate` sets this mode.
const long = import.meta.env.MODE === "long";

test("in a room no move is lost or doubled, and all agree, however the store and the network misbehave", {
  timeout: long ? 7_200_000 : undefined,
}, async () => {
  const rounds = ["coop with a merge", "race with a merge", "race without the host"];
  const modes = long ? times(8, () => [...rounds, "coop", "race"]).flat() : rounds;
  const { wrongs, struck } = await simulateRooms(server, { seed, modes });
  if (long) console.log(struck);
  expect(wrongs).toEqual([]);
  expect(Object.values(struck)).not.toContain(0);
});

test("the simulation finds doubled moves when their writer is taken out", async () => {
  const { wrongs } = await simulateRooms(server, {
    seed,
    modes: times(4, () => "coop"),
    alter: withoutWriter,
  });
  expect(wrongs).toContainEqual(expect.stringMatching(/the log has \[(\w+,){3}/));
});
