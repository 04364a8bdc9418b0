// Takes the events of the WebSocket API.

import { lambdaServices } from "@minesweeper/service/app";
import { allowedOrigins } from "@minesweeper/service/platform/hosting";
import { type SocketHandler, socketHandler } from "@minesweeper/service/platform/socket-events";
import { live } from "@minesweeper/service/rooms/live";

let ready: SocketHandler | undefined;

export const handler: SocketHandler = (event, context) => {
  ready ??= socketHandler(live, lambdaServices(process.env, live), allowedOrigins(process.env));
  return ready(event, context);
};
