import { expect, test } from "vitest";
import { launch } from "../support/process.ts";
import { useServer } from "../support/server.ts";
import { OUTAGE } from "../support/store-proxy.ts";

const server = useServer();

async function check(url = `${server.url}/`) {
  const launched = launch({}, ["check", url]);
  return { status: await launched.exited, lines: launched.output.trim().split("\n").sort() };
}

test("a server that works passes, and keeps no player or game of the check's", async () => {
  const names = [
    "a conflict",
    "a game",
    "a guest",
    "a room",
    "the page",
    "the server and its table",
  ];
  expect(await check()).toEqual({ status: 0, lines: names.map((name) => `ok      ${name}`) });
  const left = (await server.items()).filter(
    ({ pk, username }) => username || pk.startsWith("game#"),
  );
  expect(left.filter(({ setting }) => setting?.kind !== "coop")).toEqual([]);
});

test("what fails is named, and the rest is still tried", async () => {
  server.configure({ SIGN_IN: "password" });
  // As if the functions' role could not write.
  server.proxy.intercept = ({ operation }, forward) =>
    operation === "PutItem" ? OUTAGE : forward();
  const { status, lines } = await check();
  expect(status).toBe(1);
  expect(lines.map((line) => line.replace(/ +/, " "))).toEqual([
    expect.stringMatching(/^FAILED a conflict: The store did not answer.*\(503\)$/),
    expect.stringMatching(/^FAILED a game: /),
    "ok the page",
    "ok the server and its table",
    expect.stringMatching(/^skipped a guest: This server does not offer guest/),
    expect.stringMatching(/^skipped a room: /),
  ]);
});

test.for([
  [() => `${server.url}/wrong`, "The base URL is probably wrong"],
  [() => "mines.example", "check takes a URL"],
])("a wrong address is said in one line (%#)", async ([url, words]) => {
  expect(await check(url())).toEqual({ status: 1, lines: [expect.stringContaining(words)] });
});
