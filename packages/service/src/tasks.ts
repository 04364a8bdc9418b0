// The work that can keep a core busy for a noticeable time. Handlers pass these to `services.compute`.
// A Lambda just calls them, since it serves one request at a time. The local server has threads for them.
export { analyse, firstNeedingGuess, hintFor, solve } from "@minesweeper/solver";
export { dealNoGuessBoard } from "./games/no-guess.ts";
