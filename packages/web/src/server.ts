import {
  Minesweeper,
  type MinesweeperError,
  type Problem,
  type SessionAnswer,
} from "@minesweeper/client";
import { computed, signal } from "@preact/signals";
import { GUEST_GONE, SIGNED_OUT } from "./errors.ts";
import { dismiss, notifyUntilDismissed } from "./notices.ts";
import { stored } from "./stored.ts";

const PATIENCE_MS = 3000;
/** Signing in ends a guest's token a moment before the account's is there to take its place. */
const HANDOVER_MS = 2000;
/** The API is beside the page, also under a proxy's prefix. */
const BASE_URL = new URL(".", location.href).href;

export const session = stored<SessionAnswer | null>("session", null);
export const username = computed(() => session.value?.username);
/** A guest has a session and a name too, but is still invited to sign in. */
export const hasAccount = computed(() => !!session.value && session.value.kind !== "guest");
export const connection = signal<"fine" | "lost" | "busy">("fine");
/** How many requests are long unanswered. A line that goes silent gives no error for a while. */
export const overdue = signal(0);

/** It speaks as whoever is the player now, and waits out any outage. */
export const server = new Minesweeper(BASE_URL, {
  retries: Infinity,
  guardMoves: true,
  onRetry,
  fetch: fetchAndRecover,
});

/** A client that keeps to this token, and whose signing in leaves `server` as it is. */
export function serverAs(token: string | undefined, retries = Infinity): Minesweeper {
  return new Minesweeper(BASE_URL, { token, retries, onRetry, fetch: fetchPatiently });
}

session.subscribe((latest) => {
  server.token = latest?.token;
  if (hasAccount.peek()) dismiss(SIGNED_OUT);
});

/** Calls back when the player is signed out: here, in another tab or by the server. */
export function onSignOut(forget: () => void): void {
  let before = session.peek();
  session.subscribe((latest) => {
    // A tab that was asleep hears only of the player who came next.
    const isReplaced =
      before?.kind !== "guest" && before?.playerId && before.playerId !== latest?.playerId;
    const isOut = before && (!latest || isReplaced);
    before = latest;
    if (isOut) forget();
  });
}

let reaching: Promise<void> | undefined;

/** Resolves once the server answers. Until then, `connection` says that it does not. */
export function reachServer(): Promise<void> {
  reaching ??= server.health().finally(() => {
    reaching = undefined;
  });
  return reaching;
}

function onRetry({ code }: MinesweeperError): void {
  connection.value = code === "unreachable" ? "lost" : "busy";
}

/** A stale token is refused even where none is needed, so the request goes again without it. */
async function fetchAndRecover(url: string, init: RequestInit): Promise<Response> {
  const response = await fetchPatiently(url, init);
  const headers = new Headers(init.headers);
  const sent = headers.get("authorization");
  if (!sent || !(await isUnauthorized(response))) return response;

  const isCurrent = (): boolean => sent === `Bearer ${server.token}`;
  if (isCurrent() && !hasAccount.peek()) await new Promise((go) => setTimeout(go, HANDOVER_MS));
  if (isCurrent()) {
    notifyUntilDismissed(hasAccount.peek() ? SIGNED_OUT : GUEST_GONE);
    session.value = null;
  }
  // The token may have been renewed while the request was under way.
  if (server.token) headers.set("authorization", `Bearer ${server.token}`);
  // Without one, a new game would have no owner.
  else if (new URL(url).pathname.endsWith("/game")) return response;
  else headers.delete("authorization");
  return fetch(url, { ...init, headers });
}

async function fetchPatiently(url: string, init: RequestInit): Promise<Response> {
  let isOverdue = false;
  const timer = setTimeout(() => {
    isOverdue = true;
    overdue.value++;
  }, PATIENCE_MS);
  try {
    const response = await fetch(url, init);
    if (response.status < 500 && response.status !== 429) connection.value = "fine";
    return response;
  } finally {
    clearTimeout(timer);
    if (isOverdue) overdue.value--;
  }
}

async function isUnauthorized(response: Response): Promise<boolean> {
  if (response.status !== 401) return false;
  const problem: Problem = await response.clone().json();
  return problem.code === "unauthorized";
}
