import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { PROMPT } from "../../packages/agents/src/words.ts";
import { times } from "../support/http.ts";
import { boardsOf, file, LEVEL, levels, linesOf, run } from "./support.ts";

const KEY = "sk-test-0123456789";
beforeEach(() => void vi.stubEnv("OPENAI_API_KEY", KEY));
afterEach(() => void vi.unstubAllEnvs());

const says = (content, finish_reason = "stop") => ({
  body: {
    object: "chat.completion",
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason }],
    usage: { prompt_tokens: 100, completion_tokens: 7, total_tokens: 107 },
  },
});
const fails = (status, type, headers = { "retry-after": "0" }) => ({
  status,
  headers,
  body: { error: { message: `It went wrong for ${KEY}.`, type, param: null, code: null } },
});
const WINS = says("The 1 at (1, 1) has its mine.\nreveal 2 3");
const HANGS = new Promise(() => {});

/** A chat endpoint that gives these answers in turn, and then winning moves. */
async function chat(answers = [], boards = 1) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { url, headers: sent } = request;
    requests.push({
      url,
      authorization: sent.authorization,
      at: performance.now(),
      ...(await json(request)),
    });
    const { status = 200, headers, body } = await (answers.shift() ?? WINS);
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const out = file("run.jsonl");
  const args = [
    "--out",
    out,
    "--model",
    "m",
    "--base-url",
    `http://127.0.0.1:${server.address().port}/v1/`,
  ];
  args.push(...levels(times(boards, () => LEVEL)));
  return { requests, answers, out, evaluate: (...flags) => run("eval", ...args, ...flags) };
}

test("a model gets the manual's prompt and the board, and its run records both and the tokens", async () => {
  const { requests, out, evaluate } = await chat([says(`reveal 2 2 ${KEY}`, "length"), says(null)]);
  expect((await evaluate("--params", '{"temperature": 0}')).out).toContain("300 in, 21 out");
  expect(readFileSync("docs/guides/agents.md", "utf8")).toContain(PROMPT);
  expect(requests[0]).toMatchObject({
    url: "/v1/chat/completions",
    authorization: `Bearer ${KEY}`,
    model: "m",
    temperature: 0,
    messages: [
      { content: PROMPT },
      { content: expect.stringContaining(" x= 0 1 2\ny=0 0 0 0\ny=1 0 1 1\ny=2 0 1 .") },
    ],
  });
  expect(requests[1].messages[1].content).toContain("invalid: The reply was cut off");
  expect(linesOf(out)).toMatchObject([
    { settings: { model: "m", promptVersion: 1, params: { temperature: 0 } } },
    {
      status: "won",
      tokens: { prompt: 300, completion: 21 },
      moves: [{ invalid: true }, { invalid: true }, { x: 2, y: 3 }],
    },
  ]);
  expect(readFileSync(out, "utf8")).not.toContain(KEY);
});

test("another prompt is another run", async () => {
  const { requests, evaluate } = await chat();
  await evaluate("--prompt", file("prompt.txt", "\ufeffPlay.\r\nWell.\r\n"));
  expect(requests[0].messages[0].content).toBe("Play.\nWell.");
  expect((await evaluate()).err).toMatch(/promptVersion is "sha256:\w+" there, and 1 now/);
});

test("limits, failures and a turn that hangs are waited out, and cost no move", async () => {
  const limited = fails(429, "requests", { "retry-after": "1" });
  const { requests, out, evaluate } = await chat([HANGS, limited, fails(503, "server_error")]);
  const { code, err } = await evaluate("--turn-seconds", 0.5);
  expect([code, boardsOf(out)]).toMatchObject([0, [{ status: "won", moves: { length: 1 } }]]);
  expect(requests[2].at - requests[1].at).toBeGreaterThan(990);
  expect(err).toMatch(/no answer within 0.5 s.*429.*503/s);
});

test.each([
  ["a bad key", [fails(401, "invalid_request_error")], "refused the key"],
  ["no credit", [fails(429, "insufficient_quota")], "answered 429"],
  ["an unknown model", [fails(404, "invalid_request_error")], "Check --model"],
  ["an outage", times(3, () => fails(500, "server_error")), "Giving up"],
  ["another kind of server", [{ body: { hello: 1 } }], "no chat completion"],
])("%s stops the run with no loss, and it goes on later", async (_, failures, cause) => {
  const { requests, out, evaluate } = await chat([WINS, ...failures], 2);
  const { code, err } = await evaluate("--retries", 2);
  expect([code, err, boardsOf(out).length]).toEqual([1, expect.stringContaining(cause), 1]);
  expect(err).not.toContain(KEY);
  requests.length = 0;
  await evaluate();
  expect([requests.length, boardsOf(out).map(({ status }) => status)]).toEqual([1, ["won", "won"]]);
});

test("--jobs plays that many boards at once", async () => {
  let release;
  const held = new Promise((resolve) => {
    release = () => resolve(WINS);
  });
  const { requests, out, evaluate } = await chat(
    times(3, () => held),
    5,
  );
  const running = evaluate("--jobs", 3);
  await expect.poll(() => requests, { timeout: 20_000 }).toHaveLength(3);
  release();
  await running;
  expect(
    boardsOf(out)
      .map(({ board }) => board)
      .sort(),
  ).toEqual([0, 1, 2, 3, 4]);
});
