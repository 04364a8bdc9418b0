// A DynamoDB server for what cannot use SQLite: the containers of `sam local`, and tests and benchmarks
// of the DynamoDB store. An installed package does not have it.
import { isIPv6 } from "node:net";
import { join } from "node:path";
import dynalite from "dynalite";
import type { Reach } from "./containers.ts";
import { claimFolder } from "./data-folder.ts";
import { listen, type Running } from "./listen.ts";

/** Without a folder, its tables are in memory. It has no authentication, so it stays off the network. */
export async function startDynalite(folder?: string, reach?: Reach): Promise<Running> {
  const unlock = folder === undefined ? undefined : claimFolder(folder);
  const server = dynalite({ path: folder && join(folder, "table"), createTableMs: 0 });
  // Closing an idle connection races with the SDK's next use of it.
  server.keepAliveTimeout = 0;
  if (reach) {
    server.on("connection", (socket) => {
      const peer = socket.remoteAddress ?? "";
      if (!reach.peers.check(peer, isIPv6(peer) ? "ipv6" : "ipv4")) socket.destroy();
    });
  }

  const { url, stop } = await listen(server, reach?.host ?? "127.0.0.1", 0);
  return {
    url,
    async stop() {
      const stopped = stop();
      server.closeAllConnections();
      await stopped;
      unlock?.();
    },
  };
}
