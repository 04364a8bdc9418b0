import { MAX_MOVES_PER_GAME } from "@minesweeper/engine";
import { saveNextVersion } from "@minesweeper/service/games/commit";
import { expect, test } from "vitest";
import { times } from "../../support/http.ts";
import { storedGame } from "../../support/players.ts";
import { newRoom } from "../../support/rooms.ts";
import { services, useServer } from "../../support/server.ts";

const server = useServer();

test("the longest co-op replay is within Lambda's limit, even for a caller who asks for no compression", async () => {
  const room = await newRoom(server, { mode: "coop", width: 256, height: 256, mines: 20_000 });
  const [game] = await room.start();
  await game.post("reveal", { x: 0, y: 0 });
  const logged = times(19_999, () => ({ kind: "question", x: 255, y: 255, atMs: 12_345_678 }));
  for (const _ of times(4, String)) {
    const saved = await storedGame(game.id);
    await saveNextVersion(services, saved, {
      game: { ...saved.game, clicks: saved.game.clicks + logged.length },
      logged,
    });
  }
  await game.post("resign");
  const { status, headers, body } = await room.players[0].get(`${game.path}/replay`, {
    "accept-encoding": "identity",
  });
  expect([status, headers["content-encoding"], body.moves.length]).toEqual([
    200,
    "gzip",
    MAX_MOVES_PER_GAME - 3,
  ]);
  expect(body.moves.at(-1).by).toBe(room.players[0].playerId);
});
