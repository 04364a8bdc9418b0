import { computed, signal } from "@preact/signals";

const PLAIN_PAGES = [
  "daily",
  "analyser",
  "challenges",
  "games",
  "progress",
  "settings",
  "help",
] as const;

export interface ChallengeRoute {
  readonly page: "challenge";
  readonly challengeId: string;
  /** With a player, `results` are theirs, and with a board too its replay. Else they are standings. */
  readonly view: "play" | "results";
  readonly playerId?: string;
  readonly board?: number;
}

export type Route =
  | ChallengeRoute
  | { readonly page: "play"; readonly gameId?: string; readonly challengeId?: string }
  | { readonly page: "review"; readonly gameId: string; readonly challengeId?: string }
  | { readonly page: "replay"; readonly replayId: string }
  | { readonly page: "leaderboard"; readonly board: string; readonly isWeekly: boolean }
  | { readonly page: "room" | "watch"; readonly id: string }
  | { readonly page: "account"; readonly thenGameId?: string }
  | { readonly page: (typeof PLAIN_PAGES)[number] };

export const links = {
  play: (gameId?: string): string => (gameId ? `#/game/${gameId}` : "#/"),
  review: (gameId: string): string => `#/game/${gameId}/replay`,
  replay: (replayId: string): string => `#/replay/${replayId}`,
  leaderboard: (board: string, isWeekly = false): string =>
    `#/leaderboard/${board}${isWeekly ? "/week" : ""}`,
  challenge: (challengeId: string): string => `#/challenge/${challengeId}`,
  board: (challengeId: string, board: number): string =>
    `#/challenge/${challengeId}/board/${board}`,
  standings: (challengeId: string, board?: number): string =>
    `#/challenge/${challengeId}/standings${board === undefined ? "" : `/${board}`}`,
  results: (challengeId: string, playerId: string, board?: number): string =>
    `#/challenge/${challengeId}/results/${playerId}${board === undefined ? "" : `/${board}`}`,
  room: (roomId: string): string => `#/room/${roomId}`,
  watch: (watchId: string): string => `#/watch/${watchId}`,
  challenges: "#/challenges",
  newChallenge: "#/challenge/new",
  newLevels: "#/challenge/new-levels",
  daily: "#/daily",
  analyser: "#/analyser",
  games: "#/games",
  progress: "#/progress",
  account: "#/account",
  signInFor: (gameId: string): string => `#/account/${gameId}`,
  settings: "#/settings",
  help: "#/help",
};

const hash = signal(location.hash);
addEventListener("hashchange", () => {
  hash.value = location.hash;
});

export const route = computed((): Route => {
  // A link from a chat or a mail often ends in punctuation or a tracking query.
  const [, page, id = "", view, ...rest] = /^[#/\w-]*/.exec(hash.value)?.[0].split("/") ?? [];
  if (page === "game") return gameRoute([id, view]);
  if (page === "replay") return { page, replayId: id };
  if (page === "leaderboard") return { page, board: id || "beginner", isWeekly: view === "week" };
  if (page === "challenge") {
    const challengeId = id.toLowerCase();
    if (view === "game") return gameRoute(rest, challengeId);
    const [playerId, board] = view === "results" ? rest : [undefined, ...rest];
    const number = board ? Number(board) : undefined;
    const shown = view && view !== "board" ? "results" : "play";
    return { page, challengeId, view: shown, playerId, board: number };
  }
  if (page === "room" || page === "watch") return { page, id: id.toLowerCase() };
  if (page === "account") return { page, thenGameId: id || undefined };
  const plain = PLAIN_PAGES.find((name) => name === page);
  return plain ? { page: plain } : { page: "play" };
});

function gameRoute([id = "", view]: readonly (string | undefined)[], challengeId?: string): Route {
  return { page: view === "replay" ? "review" : "play", gameId: id.toLowerCase(), challengeId };
}

/** Unlike setting `location.hash`, this changes the route before it returns. */
export function go(link: string, how: "pushState" | "replaceState" = "pushState"): void {
  if (link !== location.hash) history[how](null, "", link);
  hash.value = link;
}
