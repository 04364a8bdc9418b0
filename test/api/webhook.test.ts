import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { listen } from "@minesweeper/local";
import { lambdaServices } from "@minesweeper/service/app";
import { SWEEPER } from "@minesweeper/service/sweeper";
import { Webhook } from "standardwebhooks";
import { afterEach, beforeEach, expect, test } from "vitest";
import { FAULTS, failWrite, sweep } from "../support/faults.ts";
import { times } from "../support/http.ts";
import { newAccount, newGuest, playToTheEnd } from "../support/players.ts";
import { OPERATOR, services, setClock, useServer } from "../support/server.ts";

const server = useServer();
const WEBHOOK_SECRET = `whsec_${Buffer.from("a secret of twenty-four or more").toString("base64")}`;
const waiting = async () => (await server.items()).filter(({ sk }) => sk === "webhook");
let posts;
let answer;
let stop;

beforeEach(async () => {
  posts = [];
  answer = (response) => response.end();
  const receiver = createServer(async (request, response) => {
    const event = new Webhook(WEBHOOK_SECRET).verify(await text(request), request.headers);
    posts.push({ id: request.headers["webhook-id"], ...event });
    answer(response);
  });
  const running = await listen(receiver, "127.0.0.1", 0);
  stop = () => {
    receiver.closeAllConnections();
    return running.stop();
  };
  server.configure({ WEBHOOK_URL: `${running.url}/hook`, WEBHOOK_SECRET }, { webhookMs: 30_000 });
});
afterEach(() => stop());

async function sweepAfter(minutes) {
  setClock(Date.now() + minutes * 60_000);
  await sweep();
}

test("each finished game that a player owns is posted by the sweeper, signed", async () => {
  setClock("2027-01-01T10:00:00Z");
  const [player, guest] = [await newAccount(server), await newGuest(server)];
  const won = await playToTheEnd(player, "won", { preset: "expert", label: "level 9" });
  const resigned = await guest.newGame({ layout: ["*.."] });
  await resigned.post("resign");
  await playToTheEnd(server, "won");
  await player.newGame({ preset: "expert" });
  await player.patch("/me", { username: "renamed" });
  expect(posts).toEqual([]);

  await sweepAfter(1);
  await sweepAfter(1);
  expect(posts).toHaveLength(2);
  const { gameConfig, gameState } = (await player.get(won.path)).body;
  const about = (game) => posts.find(({ data }) => data.gameId === game.id);
  expect(about(won)).toEqual({
    id: expect.any(String),
    type: "game.finished",
    timestamp: "2027-01-01T10:00:00.000Z",
    data: {
      playerId: player.playerId,
      username: "renamed",
      gameId: won.id,
      label: "level 9",
      kind: "solo",
      challenge: null,
      gameConfig,
      status: "won",
      elapsedMs: 0,
      stats: gameState.stats,
      ranked: true,
    },
  });
  expect(about(resigned).data).toMatchObject({ status: "lost", label: null, ranked: false });
  expect((await guest.get("/me")).body.stats.beginner.played).toBe(0);
});

test("a receiver that refuses, redirects, hangs and recovers gets the same message until it takes it", async () => {
  await playToTheEnd(await newGuest(server), "lost");
  const hang = () => {};
  for (answer of [
    (response) => response.writeHead(500).end(),
    (response) => response.writeHead(307, { location: "/elsewhere" }).end(),
    hang,
    (response) => response.writeHead(204).end(),
  ]) {
    services.settings.webhookMs = answer === hang ? 2000 : 30_000;
    expect(await waiting()).toHaveLength(1);
    await sweepAfter(10 * 2 ** posts.length);
    await sweep();
  }
  expect(posts).toEqual([0, 1, 2, 3].map(() => posts[0]));
  expect(await waiting()).toEqual([]);
});

test("it is tried for three days, at waits that grow to half a day", async () => {
  answer = (response) => response.writeHead(503).end();
  await playToTheEnd(await newGuest(server), "lost");
  await sweepAfter(71 * 60);
  const [{ sk3 }] = await waiting();
  expect((Number(sk3) - Date.now()) / 3_600_000).toSatisfy((hours) => hours >= 9.6 && hours <= 12);
  await sweepAfter(12 * 60);
  expect([posts.length, await waiting()]).toEqual([2, []]);
});

test.each([() => "7200", () => new Date(Date.now() + 7_200_000).toUTCString()])(
  "it waits as Retry-After says, and stops at 410",
  async (retryAfter) => {
    answer = (response) => response.writeHead(429, { "retry-after": retryAfter() }).end();
    await playToTheEnd(await newGuest(server), "lost");
    await sweepAfter(1);
    answer = (response) => response.writeHead(410).end();
    await sweepAfter(119);
    expect(posts).toHaveLength(1);
    const givenUp = async () =>
      Number(
        /^minesweeper_webhooks_given_up_total (\d+)/m.exec(
          await (await fetch(`${server.url}/metrics`, { headers: OPERATOR })).text(),
        )[1],
      );
    const before = await givenUp();
    await sweepAfter(2);
    expect([posts.length, await waiting(), await givenUp()]).toEqual([2, [], before + 1]);
  },
);

test.for(Object.keys(FAULTS))("no game is missed when one of its last writes %s", async (name) => {
  const guest = await newGuest(server);
  for (let nth = 2, struck = true; struck; nth++) {
    const game = await guest.newGame({ layout: ["*.."] });
    const fault = failWrite(server.proxy, nth, FAULTS[name]);
    expect((await game.post("reveal", { x: 0, y: 0 })).status).toBe(200);
    struck = fault.struck;
    server.proxy.reset();
    // One sweep records the result, and the next posts it.
    await sweepAfter(1);
    await sweepAfter(1);
    expect(posts.splice(0).map(({ data }) => data.gameId)).toEqual([game.id]);
  }
});

test("a missing or short secret is refused, and not repeated", () => {
  const WEBHOOK_URL = "https://example.com/hook";
  expect(() => server.configure({ WEBHOOK_URL })).toThrow("needs WEBHOOK_SECRET");
  expect(() => server.configure({ WEBHOOK_URL, WEBHOOK_SECRET: "hunter2" })).toThrow(
    /^WEBHOOK_SECRET must(?!.*hunter2)/,
  );
});

/** Leaves messages that are due, and a later job of another type. Gives a check that this job is done. */
async function behindMessages(count) {
  const [player, leaver] = [await newGuest(server), await newGuest(server)];
  const won = { layout: ["*."], moves: [{ kind: "reveal", x: 1, y: 0 }] };
  await Promise.all(times(count, () => player.newGame(won)));
  await leaver.delete("/session");
  setClock(Date.now() + 120_000);
  return async () => (await server.itemsAbout(leaver.username)).length === 0;
}

test("a receiver that hangs holds up no other type of job", async () => {
  server.configure(
    { WEBHOOK_URL: services.settings.webhook.url, WEBHOOK_SECRET },
    { webhookMs: 60_000 },
  );
  const isDone = await behindMessages(40);
  const held = [];
  answer = (response) => held.push(response);
  const sweeping = sweep();
  await expect.poll(isDone, { timeout: 50_000 }).toBe(true);
  expect(await waiting()).toHaveLength(40);

  answer = (response) => response.end();
  for (const response of held) response.end();
  await sweeping;
  expect(await waiting()).toEqual([]);
});

test("on AWS, a malformed secret stops only the webhook, and loses no message", async () => {
  const isDone = await behindMessages(1);
  const { webhook } = services.settings;
  const variables = { TABLE_NAME: "any", WEBHOOK_URL: webhook.url, WEBHOOK_SECRET: "hunter2" };
  Object.assign(services.settings, lambdaServices(variables, SWEEPER).settings);
  await sweep();
  expect([await isDone(), posts]).toEqual([true, []]);

  services.settings.webhook = webhook;
  await sweepAfter(10);
  expect(posts).toHaveLength(1);
});
