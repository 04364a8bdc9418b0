// How news of a room changes what is known of it. News can come twice or out of order, so nothing
// here ever replaces a version with an older one.
import type {
  MovesMessage,
  Pong,
  ProgressMessage,
  RacerProgress,
  RoomAnswer,
  RowCells,
} from "@minesweeper/contract/wire";

export type RoomState = RoomAnswer<RowCells>;

export function withRoom(known: RoomState, heard: RoomState): RoomState {
  if (heard.version < known.version) return known;
  const [was, is] = [known.round, heard.round];
  if (!was || !is || was.number !== is.number) return heard;

  // The room's version does not rise with moves, so its games may be further on than it says.
  const standings = is.standings.map((standing) => {
    const held = was.standings.find(({ playerId }) => playerId === standing.playerId);
    const { username, place, gameId } = standing;
    return held && held.version > standing.version
      ? { ...held, username, place, gameId }
      : standing;
  });
  const isHeldNewer = (was.gameState?.version ?? 0) > (is.gameState?.version ?? 0);
  const gameState = isHeldNewer ? was.gameState : is.gameState;
  const gameVersion = is.gameVersion && Math.max(is.gameVersion, was.gameVersion ?? 0);
  const endsAt = is.endsAt && laterEnd(was, is);
  return { ...heard, round: { ...is, standings, gameState, gameVersion, endsAt } };
}

interface Ending {
  readonly endsAt?: string;
  readonly standings: readonly RacerProgress[];
}

/** Until somebody has finished, a race ends at its limit. From then on, each move puts its end off. */
function laterEnd(held: Ending, heard: Ending): string | undefined {
  const ends = [held, heard].flatMap((one) => (hasFinisher(one) && one.endsAt) || []);
  return ends.sort().at(-1) ?? heard.endsAt;
}

function hasFinisher({ standings }: Ending): boolean {
  return standings.some(({ status }) => status === "won" || status === "lost");
}

export function withProgress(known: RoomState, message: ProgressMessage): RoomState {
  const next = withRacers(known, [message]);
  const standings = next.round?.standings ?? [];
  return hasFinisher({ standings })
    ? withEnd(known, next, { standings, endsAt: message.idleAt })
    : next;
}

export function withPong(known: RoomState, { racers = [], endsAt }: Pong): RoomState {
  return withEnd(known, withRacers(known, racers), { standings: racers, endsAt });
}

function withEnd(known: RoomState, next: RoomState, heard: Ending): RoomState {
  if (!known.round?.endsAt || !next.round || !heard.endsAt) return next;
  const endsAt = laterEnd(known.round, heard);
  return endsAt === next.round.endsAt ? next : { ...next, round: { ...next.round, endsAt } };
}

function withRacers(known: RoomState, racers: readonly RacerProgress[]): RoomState {
  if (!known.round) return known;
  let isNews = false;
  const standings = known.round.standings.map((standing) => {
    const racer = racers.find(({ playerId }) => playerId === standing.playerId);
    if (!racer || racer.version <= standing.version) return standing;
    isNews = true;
    const { version, status, progress, elapsedMs, livesLeft } = racer;
    return { ...standing, version, status, progress, elapsedMs, livesLeft };
  });
  return isNews ? { ...known, round: { ...known.round, standings } } : known;
}

export function withShares(known: RoomState, { to, shares, gameState }: MovesMessage): RoomState {
  if (!known.round || to <= (known.round.gameVersion ?? 0)) return known;
  const { status, elapsedMs, livesLeft } = gameState;
  const standings = known.round.standings.map((standing) => {
    const progress = shares[standing.playerId] ?? 0;
    return { ...standing, version: to, status, progress, elapsedMs, livesLeft };
  });
  return { ...known, round: { ...known.round, gameVersion: to, standings } };
}
