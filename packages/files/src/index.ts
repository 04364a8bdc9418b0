export { type Board, checkFileSize, type Position } from "./board.ts";
export { writeText } from "./grid.ts";
export { writeMbf } from "./mbf.ts";
export { readBoard } from "./read-board.ts";
