// One walk through every route. The stack's test takes it to see which permissions each function uses,
// and `npm run examples` to record the reference's examples, which are each route's first call.
import { gamePage } from "@minesweeper/web/page";
import { withFault } from "../support/faults.ts";
import { tourAdmin } from "./admin.ts";
import { tourChallenges } from "./challenges.ts";
import { tourCompatApis } from "./compat.ts";
import { tourCompeting } from "./competing.ts";
import { tourGames } from "./games.ts";
import { tourPlayers } from "./players.ts";
import { tourRooms } from "./rooms.ts";

/**
 * `send(routeKey, {params, query, body, headers})` gives `{status, body}`. The server must have the
 * settings of `provider`. `socket` can send the WebSocket API's events, and name its `callbackUrl`.
 */
export async function tour({ send, sweep, proxy, provider, socket }) {
  const expecting = (isExpected) => async (key, request) => {
    const { status, body } = await send(key, request ?? {});
    if (isExpected(status)) return body;
    throw new Error(`${key} answered ${status}: ${JSON.stringify(body)}`);
  };
  const guide = {
    call: expecting((status) => status < 300),
    refused: expecting((status) => status >= 400 && status < 500),
    /** Makes the request's nth write go wrong, by default in a crash. */
    failing: (...args) => withFault(proxy, ...args),
    sweep,
    provider,
    socket,
  };

  for (const page of [
    "/",
    "/worker.js",
    "/service-worker.js",
    "/manifest.webmanifest",
    "/embed.js",
    "/openapi.json",
    "/docs",
  ])
    await guide.call(`GET ${page}`);
  const [file = ""] = Object.keys(gamePage().parts);
  await guide.call("GET /parts/{file}", { params: { file } });
  await guide.call("GET /docs/{file}", { params: { file: "viewer.css" } });
  for (const part of [
    tourGames,
    tourCompeting,
    tourChallenges,
    tourPlayers,
    tourAdmin,
    tourRooms,
    tourCompatApis,
  ])
    await part(guide);
  await sweep();
}
