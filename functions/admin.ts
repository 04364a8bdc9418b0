import { admin } from "@minesweeper/service/admin/routes";
import { lambdaHandler } from "@minesweeper/service/app";

export const handler = lambdaHandler(process.env, admin);
