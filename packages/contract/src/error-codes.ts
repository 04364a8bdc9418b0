/** Every `code` that a problem can carry. */
export const ERRORS = {
  invalid_request: { status: 400, meaning: "A field or the body is wrong." },
  out_of_bounds: { status: 400, meaning: "A move is off the board." },
  unauthorized: { status: 401, meaning: "The token is missing, wrong, expired or revoked." },
  wrong_credentials: { status: 401, meaning: "The name, the password or the ID token is wrong." },
  banned: { status: 403, meaning: "An operator has banned this player." },
  forbidden: { status: 403, meaning: "The caller may not do this." },
  not_found: { status: 404, meaning: "There is no such thing, or it is another account's." },
  version_conflict: {
    status: 409,
    meaning: "`version` is not the current one, which is in `gameState`.",
  },
  game_over: { status: 409, meaning: "The game has been won or lost." },
  game_paused: { status: 409, meaning: "The game must be resumed first." },
  game_not_over: { status: 409, meaning: "The game must end first." },
  not_started: { status: 409, meaning: "The game has not begun yet." },
  not_allowed: { status: 409, meaning: "This kind of game forbids that." },
  closed: { status: 409, meaning: "The challenge or the round has closed." },
  challenge_full: { status: 409, meaning: "The challenge has no seat left." },
  room_full: { status: 409, meaning: "The room has no seat left." },
  daily_game: { status: 409, meaning: "A daily game cannot be deleted." },
  username_taken: { status: 409, meaning: "Another account has the name." },
  too_large: {
    status: 413,
    meaning: "The body is over 256 KiB, or the game would pass 80,000 moves.",
  },
  no_guess_unavailable: { status: 422, meaning: "No such board can be dealt." },
  impossible_position: { status: 422, meaning: "No arrangement of mines fits." },
  rate_limited: {
    status: 429,
    meaning: "Too many requests or wrong passwords, or the server is too busy. Nothing was done.",
  },
  internal_error: { status: 500, meaning: "A fault of the server." },
  unavailable: { status: 503, meaning: "Try again. A change may have been saved." },
} as const;

export type ErrorCode = keyof typeof ERRORS;
