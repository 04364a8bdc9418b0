// The functions that serve routes. The stack, the local server and the API's reference all use this list.
import type { Route } from "@minesweeper/contract";
import { players } from "@minesweeper/service/accounts/routes";
import { admin } from "@minesweeper/service/admin/routes";
import { challenges } from "@minesweeper/service/challenges/routes";
import { compat } from "@minesweeper/service/compat/index";
import { competing } from "@minesweeper/service/competing/routes";
import { pages } from "@minesweeper/service/pages/routes";
import { type Lambda, routesOf } from "@minesweeper/service/platform/endpoint";
import type { Settings } from "@minesweeper/service/platform/settings";
import { rooms } from "@minesweeper/service/rooms/routes";
import { solving } from "@minesweeper/service/solving/routes";
import { KIND_NAMES } from "@minesweeper/service/subjects";
import { create } from "./create.ts";
import { flag } from "./flag.ts";
import { games } from "./games.ts";
import { get } from "./get.ts";
import { reveal } from "./reveal.ts";

/** Each is deployed from the file of its name in this folder. */
export const MAIN_FUNCTIONS = {
  create,
  get,
  reveal,
  flag,
  games,
  players,
  solving,
  competing,
  challenges,
  rooms,
  pages: pages(servedRoutes, KIND_NAMES),
};

type Choice = Pick<Settings, "compatApis" | "adminKeyHash">;

/** The main functions, `admin` if there is a key, and `compat` if any of those APIs is switched on. */
export function servedFunctions({ compatApis, adminKeyHash }: Choice): Record<string, Lambda> {
  const others = compat(compatApis);
  return {
    ...MAIN_FUNCTIONS,
    ...(adminKeyHash && { admin }),
    ...(others.endpoints.length > 0 && { compat: others }),
  };
}

/** By default, all that there are. */
export function servedRoutes(
  choice: Choice = { compatApis: ["all"], adminKeyHash: "any" },
): Route[] {
  return routesOf(...Object.values(servedFunctions(choice)));
}
