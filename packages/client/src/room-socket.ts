import type { ServerMessage } from "@minesweeper/contract/wire";

/** The part of the standard `WebSocket` that is used. The `ws` package has it too. */
export type WebSocketClass = new (
  url: string,
) => {
  send(text: string): void;
  close(): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
};

export interface SocketOptions {
  readonly WebSocket: WebSocketClass;
  readonly pingMs: number;
  /** Gives `null` if the server has no socket. */
  findUrl(): Promise<string | null>;
  /** What names the room in a `watch` message. It is asked for each time, as tokens are renewed. */
  credentials(): object;
  onMessage(message: ServerMessage): void;
  /** Says whether the room's changes are now arriving. */
  onLive(isLive: boolean): void;
}

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 15_000;
/** A ping that has had no answer for this long means that news may not be arriving. */
const SILENCE_MS = 3000;

/** Keeps a socket watching a room until it is closed. However one ends, another is opened. */
export class RoomSocket {
  readonly #options: SocketOptions;
  #url: string | null | undefined;
  #failures = 0;
  #isClosed = false;
  /** Ends the socket that is open, or the wait for the next. */
  #hangUp = (): void => {};

  constructor(options: SocketOptions) {
    this.#options = options;
    this.#connect();
  }

  close(): void {
    this.#isClosed = true;
    this.#hangUp();
  }

  async #connect(): Promise<void> {
    try {
      this.#url ??= await this.#options.findUrl();
      if (this.#url && !this.#isClosed) this.#watch(new this.#options.WebSocket(this.#url));
    } catch {
      this.#tryAgain();
    }
  }

  #tryAgain(): void {
    if (this.#isClosed) return;
    // The wait is random, or a whole room would come back at once after a restart.
    const waitMs = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** this.#failures++) * Math.random();
    const timer = setTimeout(() => this.#connect(), waitMs);
    this.#hangUp = () => clearTimeout(timer);
  }

  #watch(socket: InstanceType<WebSocketClass>): void {
    const { pingMs, credentials, onMessage, onLive } = this.#options;
    const watch = (): void => socket.send(JSON.stringify({ action: "watch", ...credentials() }));
    let isCurrent = true;
    let isOpen = false;
    let silentPings = 0;
    let silence: ReturnType<typeof setTimeout> | undefined;

    const hangUp = (): void => {
      isCurrent = false;
      clearInterval(pinging);
      clearTimeout(silence);
      socket.close();
    };
    const replace = (): void => {
      if (!isCurrent) return;
      hangUp();
      onLive(false);
      this.#tryAgain();
    };
    // A line can die without either end being told, and then only the silence shows it.
    const pinging = setInterval(() => {
      if (++silentPings > 2) replace();
      else ping();
    }, pingMs);
    const ping = (): void => {
      if (!isOpen || !isCurrent) return;
      socket.send('{"action":"ping"}');
      silence ??= setTimeout(() => onLive(false), SILENCE_MS);
    };
    this.#hangUp = hangUp;

    socket.addEventListener("close", replace);
    socket.addEventListener("error", replace);
    socket.addEventListener("open", () => {
      isOpen = true;
      if (isCurrent) watch();
    });
    socket.addEventListener("message", ({ data }) => {
      if (!isCurrent) return;
      silentPings = 0;
      clearTimeout(silence);
      silence = undefined;
      const message: ServerMessage = JSON.parse(String(data));
      const isUnknown = message.type === "pong" && message.version === undefined;
      if (isUnknown) watch();
      if (isUnknown || message.type === "error") return onLive(false);
      onMessage(message);
      if (message.type !== "room" && message.type !== "pong") return;
      this.#failures = 0;
      onLive(true);
    });
  }
}
