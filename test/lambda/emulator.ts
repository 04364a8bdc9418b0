// One deployed function under AWS's runtime interface emulator and its runtime client for Node.
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { join } from "node:path";
import { listen } from "@minesweeper/local";
import { vi } from "vitest";

const RUNTIME = process.env.LAMBDA_RUNTIME;

/** The emulator takes no port 0, so it is given one that was free a moment ago. */
async function freeAddress() {
  const { url, stop } = await listen(createServer(), "127.0.0.1", 0);
  await stop();
  return new URL(url).host;
}

export async function startFunction(folder, { Handler, Timeout, MemorySize }, variables) {
  const [address, runtimeApi] = [await freeAddress(), await freeAddress()];
  // Without these two, the emulator would listen on every interface.
  const addresses = [
    "--runtime-interface-emulator-address",
    address,
    "--runtime-api-address",
    runtimeApi,
  ];
  const client = [
    join(RUNTIME, "bin/node"),
    join(RUNTIME, "node_modules/.bin/aws-lambda-ric"),
    Handler,
  ];
  const env = {
    LAMBDA_TASK_ROOT: folder,
    AWS_LAMBDA_FUNCTION_TIMEOUT: String(Timeout),
    AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(MemorySize),
    ...variables,
  };
  const child = spawn(join(RUNTIME, "bin/aws-lambda-rie"), [...addresses, ...client], {
    cwd: folder,
    env,
    detached: true,
  });
  const running = { output: "", stop: () => process.kill(-child.pid, "SIGTERM") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      running.output += text;
    });
  }
  await vi.waitFor(() => fetch(`http://${address}/`), { timeout: 60_000 });

  // The emulator is one instance, which takes one event at a time.
  let line = Promise.resolve();
  running.invoke = (event) => {
    const result = line.then(async () => {
      const url = `http://${address}/2015-03-31/functions/function/invocations`;
      const text = await (await fetch(url, { method: "POST", body: JSON.stringify(event) })).text();
      const answer = JSON.parse(text || "null");
      if (answer?.errorType) throw new Error(text);
      return answer;
    });
    line = result.catch(() => {});
    return result;
  };
  return running;
}
