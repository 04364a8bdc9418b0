import { randomBytes, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type BlockList, isIPv6 } from "node:net";
import { text } from "node:stream/consumers";
import type { DynamoDBClientConfig } from "@aws-sdk/client-dynamodb";
import { localClientSettings } from "@minesweeper/service/platform/dynamodb";
import { BACKUP_PATH, writeBackup } from "./backup.ts";
import { claimDataFolder } from "./data-folder.ts";
import { type Answer, causeOf, createDispatcher, type Dispatch } from "./dynamodb.ts";
import { listen, type Running } from "./listen.ts";

export interface RunningStore extends Running {
  /** For `new DynamoDBClient(...)`. Its `requestHandler`, if it has one, must not be replaced. */
  readonly clientConfig: DynamoDBClientConfig;
  /** Calls the store without a socket, if it is in this process. */
  readonly dispatch?: Dispatch;
}

/** Where the store listens, when not on loopback, and the only peers that it will talk to. */
export interface Reach {
  readonly host: string;
  readonly peers: BlockList;
}

const UTF8 = new TextDecoder();
const ANSWER_HEADERS = { "content-type": "application/x-amz-json-1.0" };

/** A DynamoDB server on disk. It has no authentication, so it stays off the network. */
export async function startEmbeddedStore(dataDir: string, reach?: Reach): Promise<RunningStore> {
  const folder = await claimDataFolder(dataDir);
  const dispatch = createDispatcher(folder.database);
  const token = randomBytes(32).toString("hex");

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.url !== BACKUP_PATH) {
      const answer = await dispatch(String(request.headers["x-amz-target"]), await text(request));
      response.writeHead(answer.status, ANSWER_HEADERS).end(answer.body);
    } else if (carries(request, token)) {
      response.flushHeaders();
      await writeBackup(folder.database.level, response).catch((error) => {
        console.error(`A backup failed: ${causeOf(error)}`);
      });
    } else {
      response.writeHead(403).end();
    }
  }

  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.destroy());
  });
  // Closing an idle connection races with the SDK's next use of it.
  server.keepAliveTimeout = 0;
  if (reach) {
    server.on("connection", (socket) => {
      const peer = socket.remoteAddress ?? "";
      if (!reach.peers.check(peer, isIPv6(peer) ? "ipv6" : "ipv4")) socket.destroy();
    });
  }

  async function stop(): Promise<void> {
    server.close();
    // A connection that is busy now would otherwise stay open for good.
    server.closeAllConnections();
    await folder.release();
  }

  try {
    const { url } = await listen(server, reach?.host ?? "127.0.0.1", 0);
    await folder.announce({ url, token });
    const clientConfig = { ...localClientSettings(url), ...directPath(dispatch) };
    return { url, stop, clientConfig, dispatch };
  } catch (error) {
    await stop();
    throw error;
  }
}

function carries({ headers }: IncomingMessage, token: string): boolean {
  const given = Buffer.from(headers.authorization ?? "");
  const wanted = Buffer.from(`Bearer ${token}`);
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

interface SdkRequest {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Uint8Array | string;
}

/** Hands the SDK's requests to the store in this process, with no socket and no signature. */
function directPath(dispatch: Dispatch): DynamoDBClientConfig {
  async function handle(request: SdkRequest, options?: { abortSignal?: AbortSignal }) {
    const target = String(request.headers["x-amz-target"]);
    const { status, body } = await unlessAborted(options?.abortSignal, () =>
      dispatch(target, typeof request.body === "string" ? request.body : UTF8.decode(request.body)),
    );
    return { response: { statusCode: status, headers: ANSWER_HEADERS, body: Buffer.from(body) } };
  }
  return { requestHandler: { handle }, signer: { sign: async (request) => request } };
}

/** As over a socket, a write that has begun may still land. */
function unlessAborted(signal: AbortSignal | undefined, call: () => Promise<Answer>) {
  return new Promise<Answer>((resolve, reject) => {
    // The SDK retries a `TimeoutError`, which a signal's own reason may be, but not this.
    const abort = (): void =>
      reject(Object.assign(new Error("Request aborted"), { name: "AbortError" }));
    if (signal?.aborted) return abort();
    signal?.addEventListener("abort", abort);
    call()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}
