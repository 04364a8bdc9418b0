// The room that this tab is in. It goes on while other pages are shown, so that a player who looks at
// a replay stays online and is called back for the next round.

import type { Pin } from "@minesweeper/board/grid";
import type { MovesMessage, NewRound, Room, RoomState } from "@minesweeper/client";
import { batch, computed, type Signal, signal } from "@preact/signals";
import { ensurePlayer } from "../account.ts";
import { notify, report } from "../notices.ts";
import { Round } from "../play/round.ts";
import { go, links, route } from "../route.ts";
import { onSignOut, server, username } from "../server.ts";
import { stored } from "../stored.ts";

const TAG_MS = 2500;
/** A room costs its server a little all the time, so a forgotten tab must fall silent. */
const AWAKE_MS = 30 * 60_000;
const COLOURS = 8;

export const visit = signal<Visit | null>(null);
/** The room that the menu leads back to. */
export const lastRoomId = stored<string | null>("room", null);

export class Visit {
  readonly room: Room;
  readonly state: Signal<RoomState>;
  readonly status = signal<Room["status"]>("polling");
  /** The player's game in the latest round, if they have one. */
  readonly round = signal<Round | null>(null);
  /** The others' latest moves, each with its player's name. */
  readonly tags = signal<readonly Pin[]>([]);
  readonly isStarting = signal(false);
  readonly isHost = computed(() => this.state.value.host === this.room.playerId);
  /** When `state` last changed, from which its clocks are carried on. */
  heardAt = Date.now();
  #sleepTimer: number | undefined;

  constructor(room: Room) {
    this.room = room;
    this.state = signal(room.state);
    room.subscribe(() => batch(() => this.#follow()));
    room.onMove((move) => this.#tag(move));
    this.#follow();
  }

  nameOf(playerId: string | undefined): string | undefined {
    const { members, round } = this.state.value;
    return [...members, ...(round?.standings ?? [])].find((one) => one.playerId === playerId)
      ?.username;
  }

  /** Everybody sees the same colour for a player. One who has left has none. */
  colourOf(playerId: string): number | undefined {
    const seat = this.state.value.members.findIndex((member) => member.playerId === playerId);
    return seat < 0 ? undefined : seat % COLOURS;
  }

  async startRound(settings?: NewRound & { readonly number?: number }): Promise<void> {
    this.isStarting.value = true;
    await this.room.startRound(settings).catch(report);
    this.isStarting.value = false;
  }

  async leave(): Promise<void> {
    batch(() => {
      visit.value = null;
      lastRoomId.value = null;
      // Going back to the room's address would join it again.
      go(links.play(), "replaceState");
    });
    await this.room.leave().catch(report);
  }

  #follow(): void {
    const { state, game, status, error } = this.room;
    const before = this.state.peek();
    if (state !== before) this.heardAt = Date.now();
    this.state.value = state;
    this.status.value = status;
    if (game !== this.round.peek()?.game.peek()) {
      this.round.value = game ? new Round(game, { isInRoom: true }) : null;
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
    else notify("A new round has begun in your room.");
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
  if (room.state.roomId) lastRoomId.value = room.state.roomId;
}

/** The link is all that a friend needs, so a visitor becomes a guest here. */
export async function join(roomId: string): Promise<void> {
  if (!username.peek()) {
    // A session makes the page load afresh, which joins.
    return ensurePlayer();
  }
  await enterIfStillWanted(() => server.joinRoom(roomId));
}

export function watch(watchId: string): Promise<void> {
  return enterIfStillWanted(() => server.watchRoom(watchId));
}

async function enterIfStillWanted(open: () => Promise<Room>): Promise<void> {
  const [wanted, who] = [route.peek(), username.peek()];
  const room = await open();
  if (route.peek() === wanted && username.peek() === who) enter(room);
  else room.close();
}

/** A seat belongs to one player, and coming back under a new name tells the others of it. */
export function keepVisit(): void {
  onSignOut(() => (lastRoomId.value = null));
  username.subscribe(() => {
    visit.peek()?.room.close();
    visit.value = null;
  });
}
