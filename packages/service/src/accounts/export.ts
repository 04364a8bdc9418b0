// All that is kept about a player, a page at a time. Each subject says what its own items show.
import type { Export } from "@minesweeper/contract/players";
import { type List, readPage } from "../platform/pagination.ts";
import { kindOf, OWNER_INDEX, ownerPartition } from "../platform/schema.ts";
import type { Player } from "../players/store.ts";
import type { ExportPart, Services } from "../services.ts";
import { profileOf } from "./statistics.ts";

const MOST_ITEMS = 50;
/** A page ends before it has about this many bytes, unless one game alone has more. */
const MOST_BYTES = 1_000_000;

export async function exportOf(
  services: Services,
  player: Player,
  cursor: string | undefined,
): Promise<Export> {
  const exporters = new Map(
    (await services.subjects()).flatMap(({ exports }) => Object.entries(exports)),
  );
  const list: List = {
    index: OWNER_INDEX,
    partitions: [ownerPartition(player.id)],
    descending: true,
    shape: /^[a-z][\w#!-]{1,200}$/,
    includes: (key) => exporters.has(kindOf(key)),
  };
  let bytes = 0;
  const page = { limit: MOST_ITEMS, cursor };
  const { entries, nextCursor } = await readPage(services.table, list, page, async (item) => {
    const isFirst = bytes === 0;
    const part: ExportPart = (await exporters.get(kindOf(item))?.(services, item as never)) ?? {};
    bytes += JSON.stringify(part).length;
    return isFirst || bytes <= MOST_BYTES ? part : undefined;
  });

  const createdAt = new Date(player.created).toISOString();
  return {
    profile: cursor ? undefined : { ...(await profileOf(services, player)), createdAt },
    standings: entries.flatMap(({ standings = [] }) => standings),
    challenges: entries.flatMap(({ challenges = [] }) => challenges),
    rooms: entries.flatMap(({ rooms = [] }) => rooms),
    games: entries.flatMap(({ games = [] }) => games),
    nextCursor,
  };
}
