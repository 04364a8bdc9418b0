// The local server, and on DynamoDB the baseline as one more route. It tells its parent where it is.
import { openStore, readSettings, startServer } from "@minesweeper/local";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { servedFunctions } from "../../../functions/index.ts";
import { baselineHandler } from "./baseline.ts";

const settings = readSettings(process.env);
const { endpoint = "", tableName, service } = settings;
const handler = baselineHandler(tableName, localClientSettings(endpoint));
const extra = endpoint ? [{ method: "POST", path: "/baseline/{gameId}", handler } as const] : [];

openStore(settings).then(async ({ store }) => {
  const { url, services } = await startServer(settings, servedFunctions(service), store, extra);
  if (process.env.FORGETS_GAMES) services.recentGames.get = () => undefined;
  process.send?.({ url });
});
process.on("disconnect", () => process.exit());
