import type { Subject } from "../services.ts";
import { readAndAnnounce } from "./announce.ts";
import { checkConnection, disconnectPlayer } from "./connections.ts";
import { removeRoom } from "./games.ts";
import type { Room } from "./store.ts";

export const rooms: Subject = {
  jobs: {
    // Its round is due to end, or it has expired.
    "check-room": {
      run: (services, room: Room, hasTime) =>
        room.expiresAt <= services.clock()
          ? removeRoom(services, room, hasTime)
          : readAndAnnounce(services, room),
    },
    "check-connection": { run: checkConnection },
  },
  exports: {},
  onResult: null,
  onMerge: null,
  onBan: disconnectPlayer,
  onDeletion: disconnectPlayer,
};
