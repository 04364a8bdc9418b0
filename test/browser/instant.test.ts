import { expect, test } from "vitest";
import { newAccount, PASSWORD } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { OPENED, STILL_SAFE } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

async function withInstantPlay(options) {
  const player = await visit("/#/settings", options);
  await player.page.getByLabel("Instant play").check();
  await player.follow("Play");
  return player;
}

const gamesOf = async (owner) => (await owner.get("/me/games")).body.games;

test("with Instant play no click goes to the server, and a lost answer to the upload makes no second game", async () => {
  const player = await withInstantPlay();
  await player.sees("do not rank");
  await player.startLayout();
  await player.press("p");
  await player.sees("The clock stands still");
  await player.page.reload();
  await player.button("Resume").click();
  await player.waitOutDoubleClick();
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await player.page.route("**/import*", loseAnswer, { times: 1 });
  for (const [x, y] of STILL_SAFE) await player.click(x, y);
  await player.sees("Cleared!");
  await expect
    .poll(() => player.requests.filter((sent) => sent.includes("/game")))
    .toEqual(Array(2).fill("POST /game/import"));
  await player.follow("Games");
  await player.seesNo("On this device");
  expect(await gamesOf(await player.api())).toMatchObject([{ kind: "imported", status: "won" }]);
});

test("two tabs play one local game, and it can be deleted", async () => {
  const first = await withInstantPlay();
  await first.startLayout();
  const second = await first.newTab("/");
  await second.rightClick(3, 0);
  await first.seesCell(3, 0, "flagged");
  await first.click(4, 0);
  await second.seesRows(OPENED.with(0, "001F1"));

  await first.follow("Games");
  await first.button("Delete game").click();
  await first.button("Delete").click();
  await second.sees("No game at this address");
});

test("practice on this device judges a hit", async () => {
  const player = await withInstantPlay();
  await player.withOption("Practice", (field) => field.check());
  await player.startLayout();
  await player.click(4, 4);
  await player.sees("A mistake.");
});

test("an account's local game is kept from the next person, and uploaded when its player is back", async () => {
  const account = await newAccount(server);
  const { body: session } = await server.post("/session", {
    username: account.username,
    password: PASSWORD,
  });
  const player = await withInstantPlay({ account: session });
  await player.page.route("**/import*", (route) => route.abort());
  await player.startLayout();
  await player.click(4, 4);
  await player.sees("You hit a mine");
  await player.follow("Account");
  await player.button("Sign out").click();
  await player.sees("I am new here");
  await player.page.unroute("**/import*");
  await player.follow("Games");
  await player.sees("The games that you start are kept here");
  await player.seesNo("Lost,");

  await player.follow("Sign in");
  await player.submit({ Username: account.username, Password: PASSWORD });
  await expect.poll(() => gamesOf(account)).toMatchObject([{ status: "lost" }]);
});

test("an upload waits out a rate limit, and one that is refused stays, with the reason", async () => {
  const player = await withInstantPlay();
  const refusal = { code: "invalid_request", detail: "It has too many moves." };
  // The last to be set answers first.
  for (const answer of [
    { status: 400, contentType: "application/problem+json", body: JSON.stringify(refusal) },
    { status: 429, headers: { "retry-after": "1" } },
  ]) {
    await player.page.route("**/import*", (route) => route.fulfill(answer), { times: 1 });
  }
  await player.startLayout();
  await player.click(4, 4);
  await player.sees("It stays on this device");
  await player.page.goto("/#/games");
  await player.page.reload();
  await player.sees(/On this device.*It has too many moves/s);
});
