import { Minesweeper, type Problem, type SessionAnswer } from "@minesweeper/client";
import { computed, signal } from "@preact/signals";
import { SIGNED_OUT } from "./errors.ts";
import { dismiss, notifyUntilDismissed } from "./notices.ts";
import { stored } from "./stored.ts";

const PATIENCE_MS = 3000;

export const session = stored<SessionAnswer | null>("session", null);
export const username = computed(() => session.value?.username);
/** A guest has a session and a name too, but is still invited to sign in. */
export const hasAccount = computed(() => !!session.value && session.value.kind !== "guest");
export const connection = signal<"fine" | "lost" | "busy">("fine");
/** How many requests are long unanswered. A line that goes silent gives no error for a while. */
export const overdue = signal(0);

/** The API is beside the page, also under a proxy's prefix. */
export const server = new Minesweeper(new URL(".", location.href).href, {
  retries: Infinity,
  guardMoves: true,
  onRetry({ code }) {
    connection.value = code === "unreachable" ? "lost" : "busy";
  },
  fetch: fetchAndRecover,
});

session.subscribe((latest) => {
  server.token = latest?.token;
  if (latest) dismiss(SIGNED_OUT);
});

/** Calls back when the player is signed out: here, in another tab or by the server. */
export function onSignOut(forget: () => void): void {
  let wasSignedIn = false;
  session.subscribe((latest) => {
    if (wasSignedIn && !latest) forget();
    wasSignedIn = latest !== null;
  });
}

/** A stale token is refused even where none is needed, so the request goes again as a guest's. */
async function fetchAndRecover(url: string, init: RequestInit): Promise<Response> {
  const response = await fetchPatiently(url, init);
  if (response.status < 500 && response.status !== 429) connection.value = "fine";

  const headers = new Headers(init.headers);
  const sent = headers.get("authorization");
  if (!sent || !(await isUnauthorized(response))) return response;

  if (sent === `Bearer ${server.token}`) {
    session.value = null;
    notifyUntilDismissed(SIGNED_OUT);
  }
  // The token may have been renewed while the request was under way.
  if (server.token) headers.set("authorization", `Bearer ${server.token}`);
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
    return await fetch(url, init);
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
