import { lambdaHandler } from "@minesweeper/service/app";
import { challenges } from "@minesweeper/service/challenges/routes";

export const handler = lambdaHandler(process.env, challenges);
