// The room that this tab is in. It goes on while other pages are shown, so that a player who looks at
// a replay stays online and is called back for the next round.

import type { Pin } from "@minesweeper/board/grid";
import type { MovesMessage, NewRound, Room, RoomState } from "@minesweeper/client";
import { batch, computed, type Signal, signal } from "@preact/signals";
import { ensurePlayer } from "../account.ts";
import { notify, report } from "../notices.ts";
import { ShownGame } from "../play/shown-game.ts";
import { go, links, route } from "../route.ts";
import { onSignOut, server, session } from "../server.ts";
import { stored } from "../stored.ts";
import { confirmed } from "../ui/dialog.tsx";

const TAG_MS = 2500;
/** A room costs its server a little all the time, so a forgotten tab must fall silent. */
const AWAKE_MS = 30 * 60_000;
const COLOURS = 8;
const MOST_LEFT = 20;

export const visit = signal<Visit | null>(null);
/** The room that the menu leads back to. */
export const lastRoomId = stored<string | null>("room", null);

/** Back can lead to the address of one of these, which must not take a seat again unasked. */
export const leftRoomIds = stored<readonly string[]>("left-rooms", []);

export class Visit {
  readonly room: Room;
  readonly state: Signal<RoomState>;
  readonly status = signal<Room["status"]>("polling");
  /** The player's game in the latest round, if they have one. */
  readonly shown = signal<ShownGame | null>(null);
  /** The others' latest moves, each with its player's name. */
  readonly tags = signal<readonly Pin[]>([]);
  readonly isStarting = signal(false);
  readonly isHost = computed(() => this.state.value.host === this.room.playerId);
  /** Whether the player is the host, or stands in for one who is away. */
  readonly mayLead = computed(
    () => this.isHost.value || this.state.value.standIn === this.room.playerId,
  );
  /** The socket was working, and has stopped or fallen silent. */
  readonly isCutOff = signal(false);
  /** When `state` last changed, from which its clocks are carried on. */
  heardAt = Date.now();
  #sleepTimer: number | undefined;

  constructor(room: Room) {
    this.room = room;
    this.state = signal(room.state);
    room.subscribe(() => batch(() => this.#follow()));
    room.onMove((move) => {
      this.#tag(move);
      this.#tellOfLostLife(move);
    });
    this.#follow();
  }

  nameOf(playerId: string | undefined): string | undefined {
    const { members, round } = this.state.value;
    return [...members, ...(round?.standings ?? [])].find((one) => one.playerId === playerId)
      ?.username;
  }

  /** Everybody sees the same colour for a player. One who has left has none. */
  colourOf(playerId: string): number | undefined {
    const member = this.state.value.members.find((member) => member.playerId === playerId);
    return member && member.seat % COLOURS;
  }

  async startRound(settings?: NewRound & { readonly number?: number }): Promise<void> {
    this.isStarting.value = true;
    await this.room.startRound(settings).catch(report);
    this.isStarting.value = false;
  }

  async leave(): Promise<void> {
    const isSure = await confirmed({
      title: "Leave this room?",
      detail: "You give up your seat and its wins. To come back later, just go to another page.",
      yes: "Leave",
    });
    if (!isSure) return;
    batch(() => {
      visit.value = null;
      lastRoomId.value = null;
      const { roomId = "" } = this.state.value;
      leftRoomIds.value = [...leftRoomIds.value, roomId].slice(-MOST_LEFT);
      go(links.play(), "replaceState");
    });
    await this.room.leave().catch(report);
  }

  #follow(): void {
    const { state, game, status, error } = this.room;
    const before = this.state.peek();
    if (state !== before) this.heardAt = Date.now();
    this.state.value = state;
    if (status !== this.status.peek()) this.isCutOff.value = status === "polling";
    this.status.value = status;
    if (game !== this.shown.peek()?.game.peek()) {
      this.shown.value = game ? new ShownGame(game) : null;
    }
    if (state.round?.number !== before.round?.number) this.#callBack(before);
    if (error && lastRoomId.peek() === state.roomId) lastRoomId.value = null;

    if (state === before && this.#sleepTimer) return;
    clearTimeout(this.#sleepTimer);
    this.#sleepTimer = setTimeout(() => this.room.close(), AWAKE_MS);
  }

  #callBack({ roomId, round }: RoomState): void {
    this.tags.value = [];
    const at = route.peek();
    if (!roomId || at.page === "room") return;
    const games = [round, ...(round?.standings ?? [])].map((part) => part?.gameId);
    if (at.page === "review" && games.includes(at.gameId)) go(links.room(roomId), "replaceState");
  }

  #tellOfLostLife({ by, gameState }: MovesMessage): void {
    const name = by !== this.room.playerId && this.nameOf(by);
    if (!name || gameState.status !== "playing" || !("changes" in gameState)) return;
    if (gameState.changes.some(({ cell }) => cell === "X")) notify(`${name} hit a mine.`);
  }

  #tag({ by, lastMove }: MovesMessage): void {
    const name = this.nameOf(by);
    if (!by || !name || !lastMove || by === this.room.playerId) return;
    const { x, y } = lastMove;
    const tag: Pin = {
      x,
      y,
      kind: "player",
      letter: name,
      spoken: `by ${name}`,
      colour: this.colourOf(by),
    };
    this.tags.value = [tag, ...this.tags.peek().filter(({ letter }) => letter !== name)];
    setTimeout(() => {
      this.tags.value = this.tags.peek().filter((other) => other !== tag);
    }, TAG_MS);
  }
}

export function enter(room: Room): void {
  visit.peek()?.room.close();
  visit.value = new Visit(room);
  const { roomId } = room.state;
  if (!roomId) return;
  lastRoomId.value = roomId;
  forgetLeaving(roomId);
}

export function forgetLeaving(roomId: string): void {
  leftRoomIds.value = leftRoomIds.peek().filter((id) => id !== roomId);
}

/** The link is all that a friend needs, so a visitor becomes a guest here. */
export async function join(roomId: string): Promise<void> {
  await ensurePlayer();
  await enterIfStillWanted(() => server.joinRoom(roomId));
}

export function watch(watchId: string): Promise<void> {
  return enterIfStillWanted(() => server.watchRoom(watchId));
}

async function enterIfStillWanted(open: () => Promise<Room>): Promise<void> {
  const [wanted, who, before] = [route.peek(), session.peek()?.playerId, visit.peek()];
  const room = await open();
  // Signing in leads on to another page, where the seat is still wanted.
  const isWanted =
    route.peek() === wanted || (!!room.playerId && lastRoomId.peek() === room.state.roomId);
  if (isWanted && session.peek()?.playerId === who && visit.peek() === before) enter(room);
  else room.close();
}

/** A seat belongs to one player. A guest's has passed to the account by the time that they are signed in. */
export function keepVisit(): void {
  onSignOut(() => {
    lastRoomId.value = null;
    leftRoomIds.value = [];
  });
  let before = session.peek();
  session.subscribe((latest) => {
    const was = before;
    before = latest;
    const room = visit.peek()?.room;
    if (!room?.playerId || latest?.playerId === was?.playerId) return;
    const { roomId } = room.state;
    const isMerged = was?.kind === "guest" && !!latest && room.status !== "closed";
    room.close();
    visit.value = null;
    // The room's own page joins by itself.
    if (isMerged && roomId && route.peek().page !== "room") join(roomId).catch(report);
  });
}
