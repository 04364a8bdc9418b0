// The rest of a game's routes. Importing one needs nothing that they do not, so it shares their function.
import { lambdaHandler } from "@minesweeper/service/app";
import { games as playing } from "@minesweeper/service/games/routes";
import { imports } from "@minesweeper/service/imports/routes";
import type { Lambda } from "@minesweeper/service/platform/endpoint";

export const games: Lambda = { ...playing, endpoints: [...playing.endpoints, ...imports] };

export const handler = lambdaHandler(process.env, games);
