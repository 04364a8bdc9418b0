import { lambdaHandler } from "@minesweeper/service/app";
import { MAIN_FUNCTIONS } from "./index.ts";

export const handler = lambdaHandler(process.env, MAIN_FUNCTIONS.pages);
