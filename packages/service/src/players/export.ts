// All that is kept about a player, a page at a time. Games are shown as their player sees them, so an
// export tells no mine early.
// biome-ignore-all lint/style/noRestrictedImports: until subjects declare what happens to their items.
import type { Export } from "@minesweeper/contract/players";
import { rowsOf } from "@minesweeper/engine";
import { exportMembership } from "../challenges/organising.ts";
import type { Membership } from "../challenges/store.ts";
import { snapshotOf } from "../games/game.ts";
import { listedGame } from "../games/read.ts";
import { fromItem, type GameItem, loadLog } from "../games/store.ts";
import { type List, readPage } from "../platform/pagination.ts";
import { type Key, kindOf, OWNER_INDEX, ownerPartition } from "../platform/schema.ts";
import type { Services } from "../services.ts";
import { profileOf } from "./statistics.ts";
import type { Player } from "./store.ts";

type Owned = Key & { readonly pk1: string; readonly sk1: string };

type Part = Partial<Pick<Export, "standings" | "challenges" | "games">>;

const MOST_ITEMS = 50;
/** A page ends before it has about this many bytes, unless one game alone has more. */
const MOST_BYTES = 1_000_000;
const EXPORTED = ["game", "standing", "entrant"];

export async function exportOf(
  services: Services,
  player: Player,
  cursor: string | undefined,
): Promise<Export> {
  // Going backwards gives the standings first, and then the newest games.
  const list: List = {
    index: OWNER_INDEX,
    partitions: [ownerPartition(player.id)],
    descending: true,
    shape: /^[a-z][\w#!-]{1,200}$/,
    // A ranked replay is only a copy of a game.
    includes: (key) => EXPORTED.includes(kindOf(key)) && !key.pk.startsWith("game#replay#"),
  };
  let bytes = 0;
  const page = { limit: MOST_ITEMS, cursor };
  const { entries, nextCursor } = await readPage<Owned, Part>(
    services.table,
    list,
    page,
    async (item) => {
      const isFirst = bytes === 0;
      const part = await partOf(services, item);
      bytes += JSON.stringify(part).length;
      return isFirst || bytes <= MOST_BYTES ? part : undefined;
    },
  );

  const createdAt = new Date(player.created).toISOString();
  return {
    profile: cursor ? undefined : { ...(await profileOf(services, player)), createdAt },
    standings: entries.flatMap(({ standings = [] }) => standings),
    challenges: entries.flatMap(({ challenges = [] }) => challenges),
    games: entries.flatMap(({ games = [] }) => games),
    nextCursor,
  };
}

async function partOf(services: Services, item: Owned): Promise<Part> {
  if (kindOf(item) === "game") return { games: [await gameOf(services, item as Owned & GameItem)] };
  if (kindOf(item) === "standing") return { standings: [standingOf(item)] };
  return exportMembership(services, item as Owned & Membership);
}

interface StoredStanding {
  readonly elapsedMs?: number;
  readonly threeBV?: number;
  readonly replayId?: string;
  readonly wonAt?: number;
}

function standingOf(item: Owned & StoredStanding): Export["standings"][number] {
  const { sk1, elapsedMs, threeBV, replayId, wonAt } = item;
  const [, board = "", week] = sk1.split("#");
  return {
    board,
    week,
    elapsedMs,
    threeBV,
    replayId,
    wonAt: wonAt ? new Date(wonAt).toISOString() : undefined,
  };
}

async function gameOf(services: Services, item: GameItem): Promise<Export["games"][number]> {
  const saved = fromItem(item);
  const now = services.clock();
  const moves = (await loadLog(services.table, saved)) ?? [];
  return {
    ...(await listedGame(services, saved, now)),
    api: saved.api,
    rows: rowsOf((await snapshotOf(services, saved, now)).view),
    moves,
  };
}
