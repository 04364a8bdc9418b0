import type { HasTime } from "../platform/time.ts";
import type { Services, Subject } from "../services.ts";
import { finishAndAnnounce } from "./announce.ts";
import { checkConnection, disconnectRefused } from "./connections.ts";
import { removeRoom } from "./games.ts";
import { coop, race } from "./kinds.ts";
import { exportSeat, exportShare } from "./listing.ts";
import { announcePlayer, forgetPlayer, hidePlayer } from "./members.ts";
import { mergeRooms } from "./merge.ts";
import { checkLater, closeRound, situationOf } from "./rounds.ts";
import type { Room } from "./store.ts";
import { listRoom } from "./upgrade.ts";

export const rooms: Subject = {
  kinds: { coop, race },
  jobs: { "check-room": { run: checkRoom }, "check-connection": { run: checkConnection } },
  exports: { seat: exportSeat, share: exportShare },
  onResult: null,
  onRename: announcePlayer,
  onSignOut: disconnectRefused,
  onMerge: mergeRooms,
  onBan: hidePlayer,
  onDeletion: forgetPlayer,
};

/** The room has expired, or is unlisted, or its round may be due to end. */
async function checkRoom(services: Services, loaded: Room, hasTime: HasTime): Promise<unknown> {
  if (loaded.expiresAt <= services.clock()) return removeRoom(services, loaded, hasTime);
  const room = loaded.unlisted ? await listRoom(services, loaded) : loaded;
  const situation = await situationOf(services, room);
  if (situation.endedAt === undefined) return checkLater(services, situation);
  return finishAndAnnounce(services, (await closeRound(services, situation)).room);
}
