export { type Board, checkFileSize, type Position } from "./board.ts";
export { writeText } from "./grid.ts";
export { writeMbf } from "./mbf.ts";
export { isReplay, readBoard, readReplay } from "./read-file.ts";
export type { Replay } from "./replays/mouse.ts";
