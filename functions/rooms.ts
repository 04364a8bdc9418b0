import { lambdaHandler } from "@minesweeper/service/app";
import { rooms } from "@minesweeper/service/rooms/routes";

export const handler = lambdaHandler(process.env, rooms);
