import { jobDue } from "@minesweeper/service/platform/jobs";
import { ownedBy } from "@minesweeper/service/platform/schema";
import { changeRoom, findRoom } from "@minesweeper/service/rooms/store";
import { bearer } from "../support/players.ts";
import { OPERATOR, services } from "../support/server.ts";
import { gameAt } from "./games.ts";

export async function tourRooms(guide) {
  const { call, refused, sweep, socket } = guide;
  const guest = async () => {
    const session = await call("POST /guest");
    return { ...session, headers: bearer(session.token) };
  };
  const [host, friend, other] = [await guest(), await guest(), await guest()];
  const { headers } = host;
  const body = { mode: "coop", width: 5, height: 4, mines: 3, lives: 9 };
  const { roomId, watchId } = await call("POST /room", { headers, body });
  const inRoom = ({ headers }, body) => ({ params: { roomId }, headers, body });

  await call("POST /room/{roomId}/join", inRoom(friend));
  const { round } = await call("POST /room/{roomId}/rounds", inRoom(host, { number: 1 }));
  await call("GET /room/{roomId}", inRoom(host));
  await call("GET /watch/{watchId}", { params: { watchId }, query: { view: "rows" } });
  await call("GET /me/rooms", { headers });
  await call("GET /live");

  // Each function that tells a room of a change finds a player gone, and must tell the others that.
  const leaveDeadConnection = (player, more) =>
    plant(socket ?? services.sockets.api, watchId, player.playerId, more);
  const game = gameAt(call, round.gameId, headers);
  const corner = { x: 0, y: 0 };
  for (const action of ["/flag", "/unmark", "/hint", "/reveal"]) {
    await leaveDeadConnection(friend);
    await game("POST", action, action === "/hint" ? {} : corner);
  }
  await leaveDeadConnection(friend, jobDue("check-connection", 0));
  await sweep();
  await socket?.send("MESSAGE", { action: "watch", roomId, token: host.token });
  await socket?.send("MESSAGE", { action: "watch", watchId });
  await socket?.send("DISCONNECT");

  const start = (body) => call("POST /room/{roomId}/rounds", inRoom(host, body));
  const left = gameAt(refused, (await start({ number: 2 })).round.gameId, headers);
  await leaveDeadConnection(friend);
  const race = await start({ number: 3, mode: "race" });
  await left("POST", "/flag", corner);
  await gameAt(refused, race.round.gameId, headers)("POST", "/flag", corner);

  await call("POST /room/{roomId}/join", inRoom(other));
  const member = { headers, params: { roomId, playerId: other.playerId } };
  await call("DELETE /room/{roomId}/members/{playerId}", member);
  await call("POST /room/{roomId}/leave", inRoom(friend));

  // A ban or a deletion ends the player's connections, and the others hear of it.
  const erase = ({ headers }) => call("DELETE /me", { headers });
  const ban = ({ playerId }) =>
    call("PATCH /admin/players/{playerId}", {
      headers: OPERATOR,
      params: { playerId },
      body: { banned: true },
    });
  for (const end of [erase, ban]) {
    const player = await guest();
    await call("POST /room/{roomId}/join", inRoom(player));
    await leaveDeadConnection(player);
    await end(player);
  }

  for (let seats = 1; seats < 16; seats++)
    await call("POST /room/{roomId}/join", inRoom(await guest()));
  await refused("POST /room/{roomId}/join", inRoom(friend));
}

/** Puts a connection in a room that has ended without a `$disconnect`. */
async function plant({ callbackUrl }, watchId, playerId, more) {
  const listener = { id: `gone-${playerId}`, callbackUrl, playerId };
  const pk = `connection#${listener.id}`;
  const item = { pk, sk: "connection", ...listener, watchId, since: Date.now() };
  await services.table.put({ ...item, ...ownedBy(playerId, pk), ...more });
  await changeRoom(services, await findRoom(services, watchId), (room) => ({
    ...room,
    connections: [listener],
  }));
}
