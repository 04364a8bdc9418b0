// The part of an upgrade that takes this subject's own code. migrations/ marks a room as `unlisted`.
import type { SavedGame } from "../games/game.ts";
import { gameKeyOn } from "../games/hidden-board.ts";
import { loadGame } from "../games/store.ts";
import { namesOf } from "../players/names.ts";
import type { Services } from "../services.ts";
import { boardOf, EVERYONE, type PastRound, storedGames } from "./games.ts";
import { recordShares, saveSeat } from "./seats.ts";
import { changeRoom, type Room } from "./store.ts";

/** Writes the items by which players find the room. */
export async function listRoom(services: Services, loaded: Room): Promise<Room> {
  const { members, removed, round } = loaded;
  const ids = [...members.map(({ id }) => id), ...removed, ...(round?.race?.racers ?? [])];
  const known = await namesOf(services, ids);
  const seated = [...new Set([...members.map(({ id }) => id), ...known.keys()])];
  await Promise.all(seated.map((id) => saveSeat(services, loaded, id, round?.startsAt)));
  for await (const saved of pastCoopGames(services, loaded))
    await recordShares(services, loaded, saved);
  const [brought] =
    round?.adopted && round.isOver ? await storedGames(services, loaded, round) : [];
  if (brought) await recordShares(services, loaded, brought);
  return (await changeRoom(services, loaded, (room) => ({ ...room, unlisted: undefined }))).room;
}

/** The co-op games of the rounds that have ended, but for one that was brought. */
async function* pastCoopGames(services: Services, room: Room): AsyncGenerator<SavedGame> {
  const range = { partition: room.pk, between: ["round#", "round#~"] } as const;
  for await (const { number, players } of services.table.query<PastRound>(range)) {
    const key = gameKeyOn(boardOf(room, number), EVERYONE);
    const saved = players.includes(EVERYONE) && (await loadGame(services, key));
    if (saved) yield saved;
  }
}
