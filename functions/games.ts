// The rest of a game's routes, and those of the subjects that have no function of their own.
import { lambdaHandler } from "@minesweeper/service/app";
import { games as playing } from "@minesweeper/service/games/routes";
import type { Lambda } from "@minesweeper/service/platform/endpoint";
import { SUBJECTS } from "@minesweeper/service/subjects";

export const games: Lambda = {
  ...playing,
  endpoints: [playing, ...SUBJECTS].flatMap(({ endpoints = [] }) => endpoints),
};

export const handler = lambdaHandler(process.env, games);
