import { createServer, request as httpRequest, type IncomingHttpHeaders } from "node:http";
import { json } from "node:stream/consumers";
import { listen, type Running } from "@minesweeper/local";

export const HANG_UP = Symbol("hang up");

type Fields = Record<string, unknown>;
type Reply = { status: number; output: Fields } | typeof HANG_UP;
type Intercept = (call: Call, forward: () => Promise<Reply>) => Reply | Promise<Reply>;

export interface Call {
  operation: string;
  headers: IncomingHttpHeaders;
  input: Fields;
  output?: Fields;
}

export interface StoreProxy extends Running {
  calls: Call[];
  intercept: Intercept;
  reset(): void;
}

export function storeError(type: string, status = 400): Reply {
  return { status, output: { __type: `com.amazonaws.dynamodb.v20120810#${type}`, message: type } };
}

/** A refusal that the SDK does not retry, so that a test of an outage is quick. */
export const OUTAGE = storeError("ResourceNotFoundException");

export const isWrite = ({ operation }: Call): boolean => /Put|Update|Delete|Write/.test(operation);

/**
 * Stands on loopback between the handlers and a DynamoDB server. It records each call, and `intercept`
 * can delay, alter, fail or drop one as a network would. The benchmarks use it too.
 */
export async function startStoreProxy(storeUrl: string): Promise<StoreProxy> {
  const server = createServer(async (request, response) => {
    const { headers } = request;
    const operation = String(headers["x-amz-target"]).replace(/.*\./, "");
    const call: Call = { operation, headers, input: (await json(request)) as Fields };
    proxy.calls.push(call);
    const reply = await proxy.intercept(call, () => forward(storeUrl, call));
    if (reply === HANG_UP) return void request.socket.destroy();
    call.output = reply.output;
    response.writeHead(reply.status, { "content-type": "application/x-amz-json-1.0" });
    response.end(JSON.stringify(reply.output));
  });
  server.keepAliveTimeout = 0;

  const { url, stop } = await listen(server, "127.0.0.1", 0);
  const passOn: Intercept = (_call, forward) => forward();
  const proxy: StoreProxy = {
    url,
    calls: [],
    intercept: passOn,
    reset() {
      proxy.calls = [];
      proxy.intercept = passOn;
    },
    stop() {
      server.closeAllConnections();
      return stop();
    },
  };
  return proxy;
}

function forward(url: string, call: Call): Promise<Reply> {
  const { host: _, "content-length": __, ...headers } = call.headers;
  return new Promise((resolve) => {
    const request = httpRequest(url, { method: "POST", headers }, async (response) => {
      resolve({ status: Number(response.statusCode), output: (await json(response)) as Fields });
    });
    request.on("error", () => resolve(HANG_UP));
    request.end(JSON.stringify(call.input));
  });
}
