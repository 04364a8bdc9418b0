// What a client needs of the contract. Nothing here loads a schema, so it costs a client no library.
export type {
  Change,
  Difficulty,
  FirstClick,
  GameConfig,
  LoggedMove,
  Move,
  MoveKind,
  Point,
  Preset,
  Stats,
  Status,
} from "@minesweeper/engine";
export type {
  BoardPage,
  ChallengeAnswer,
  ChallengeEntry,
  ChallengePage,
  ChallengeResult,
  ChallengeResults,
  ChallengeStandings,
  Level,
  ListedBoard,
  ListedChallenge,
  NewChallenge,
} from "./challenges.ts";
export type { Leaderboard, LeaderboardEntry, Replay } from "./competing.ts";
export type { ErrorCode } from "./error-codes.ts";
export type { Problem } from "./errors.ts";
export type {
  BoardCells,
  ChallengeBoard,
  ChangedCells,
  DealOptions,
  GameAction,
  GameAnswer,
  GameKind,
  GameState,
  MovesAnswer,
  NewGame,
  Progress,
  RowCells,
  ShownCell,
  UnrankedReason,
} from "./games.ts";
export type { ImportedGame } from "./imports.ts";
export { MAX_MOVES_PER_REQUEST, MAX_WASTED_PER_REQUEST } from "./limits.ts";
export type {
  Export,
  GAME_FILTERS,
  GameFilter,
  GamePage,
  ListedGame,
  PresetStats,
  Profile,
  SessionAnswer,
} from "./players.ts";
export type {
  Member,
  Mode,
  MovesMessage,
  NewRoom,
  NewRound,
  Pong,
  ProgressMessage,
  RacerProgress,
  RoomAnswer,
  RoomPage,
  Round,
  RoundStanding,
  ServerMessage,
} from "./rooms.ts";
export type { Analysis, BestMove, MoveAnalysis, Position, Solution } from "./solving.ts";
