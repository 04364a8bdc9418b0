import { lambdaHandler } from "@minesweeper/service/app";
import { games } from "@minesweeper/service/games/routes";

export const handler = lambdaHandler(process.env, games);
