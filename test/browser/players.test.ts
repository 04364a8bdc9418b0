import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { bearer, newAccount, newGuest, PASSWORD } from "../support/players.ts";
import { OPERATOR, useServer } from "../support/server.ts";
import { PHONE, useBrowser } from "./browser.ts";
import { LAYOUT, OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

async function gamesOf(username) {
  const { token } = await signedInAgain({ username });
  return (await server.get("/me/games", bearer(token))).body.games.map(({ gameId }) => gameId);
}

test.each([
  ["up", "nobody"],
  ["in", "nobody"],
  ["up", "a guest"],
  ["in", "a guest"],
])(
  "signing %s as %s keeps the game in play, but not one from a friend's link",
  async (way, who) => {
    const username = `${way}-${who.at(-1)}`;
    if (way === "in") await newAccount(server, username);
    const friends = await server.newGame({ preset: "beginner" });
    const account = who === "a guest" ? await newGuest(server) : undefined;
    const player = await visit(`/#${friends.path}`, { account });
    await player.seesMinesLeft(10);
    await player.startLayout();
    const gameId = await player.gameId();

    await player.follow("Sign in");
    if (way === "up") await player.button("I am new here").click();
    await player.submit({ Username: username, Password: PASSWORD });
    await player.page.getByRole("link", { name: "Account" }).waitFor();
    await player.seesRows(OPENED);
    await player.click(4, 0);
    await player.seesRows(OPENED.with(0, "001.1"));
    expect(await gamesOf(username)).toEqual([gameId]);
    await player.page.goto("/");
    await player.seesRows(OPENED.with(0, "001.1"));
  },
);

test("on a phone, a player changes their name, and a second tab plays on", async () => {
  await newAccount(server, "taken");
  const playing = await visit("/", { account: await newAccount(server), ...PHONE });
  await playing.startLayout();
  const player = await playing.newTab("/#/account");
  await player.page.getByText("Change name").click();
  await player.submit({ "New name": "Taken" });
  await player.sees('The username "Taken" is taken.');
  await player.submit({ "New name": "Chloë " });
  await player.sees("Your name is now Chloë.");
  await player.page.getByRole("heading", { name: "Chloë" }).waitFor();

  await playing.click(4, 0);
  await playing.seesRows(OPENED.with(0, "001.1"));
});

test("a player downloads their data, and sees a name that an operator has changed", async () => {
  const account = await newAccount(server);
  const { id } = await account.newGame({ layout: LAYOUT });
  await server.patch(`/admin/players/${account.playerId}`, { username: "polite" }, OPERATOR);
  const { page, button } = await visit("/#/account", { account });
  await page.getByRole("heading", { name: "polite" }).waitFor();
  await page.getByText("Your data").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  expect(await json(await download.createReadStream())).toMatchObject({
    profile: { username: "polite" },
    games: [{ gameId: id }],
  });
});

test("a guest is sent to sign in for the daily board, and can delete themselves", async () => {
  const guest = await newGuest(server);
  const player = await visit("/#/daily", { account: guest });
  await player.sees("so sign in first");
  await player.follow("Sign in");
  await player.sees(`Playing as a guest: ${guest.username}`);
  await player.page.locator("summary", { hasText: "Delete account" }).click();
  await player.button("Delete account").click();
  await player.button("Delete for good").click();
  await player.seesNo("Playing as a guest");
  expect((await guest.get("/me")).status).toBe(401);
});

test("a session that version 1.0 kept gains the player's id", async () => {
  const account = await newAccount(server);
  const { page } = await visit("/", {
    account: { ...account, playerId: undefined, kind: undefined },
  });
  const kept = () => page.evaluate(() => JSON.parse(localStorage["minesweeper.session"]));
  await expect.poll(kept).toMatchObject({ playerId: account.playerId, kind: "password" });
});

test("a visitor's statistics and games follow them into an account, in every tab", async () => {
  const account = await newAccount(server);
  const player = await visit();
  await player.click(4, 4);
  await player.seesCell(4, 4, "empty");
  const first = await player.game();
  await first.post("resign", {});
  await player.startLayout();
  const signing = await player.newTab("/#/account");
  await signing.submit({ Username: account.username, Password: PASSWORD });
  await signing.page.getByRole("heading", { name: account.username }).waitFor();

  // The first tab draws its board afresh when it hears of the account.
  await player.page.getByRole("link", { name: "Account", exact: true }).waitFor();
  await player.seesRows(OPENED);
  await player.click(4, 0);
  await player.seesRows(OPENED.with(0, "001.1"));
  expect(await gamesOf(account.username)).toEqual([await player.gameId(), first.id]);
  expect((await account.get("/me")).body.stats.beginner.played).toBe(1);
  await player.seesNo(/signed out|has ended/);
});

test("after a rename elsewhere and a new sign-in, the games that were shown still open", async () => {
  const account = await newAccount(server);
  const player = await visit("/", { account: await signedInAgain(account) });
  await player.startLayout();
  const address = player.page.url();
  await player.follow("Account");
  await player.button("Sign out").click();
  await account.patch("/me", { username: "renamed" });
  await player.submit({ Username: "renamed", Password: PASSWORD });
  await player.sees("Statistics");
  await player.page.goto(address);
  await player.seesRows(OPENED);
});

async function signedInAgain({ username }) {
  return (await server.post("/session", { username, password: PASSWORD })).body;
}

test("the games that version 1.1 made here are claimed once, and a friend's is not", async () => {
  const settings = { layout: LAYOUT, moves: [{ kind: "reveal", x: 0, y: 0 }] };
  const [friends, own] = [await server.newGame(settings), await server.newGame(settings)];
  const { gameConfig } = (await server.get(own.path)).body;
  const remembered = [
    { gameId: friends.id, isFromLink: true },
    { gameId: own.id, isFromLink: false },
    { gameId: randomUUID(), isFromLink: false },
  ].map((game) => ({ ...game, gameConfig, status: "playing", progress: 0.77 }));
  const player = await visit("/#/help");
  await player.page.evaluate((games) => {
    localStorage["minesweeper.recentGames"] = JSON.stringify(games);
  }, remembered);
  await player.page.goto("/");
  await player.seesRows(OPENED);
  expect(await player.gameId()).toBe(own.id);
  await player.page.waitForFunction(() => !localStorage["minesweeper.recentGames"]);
  await player.page.reload();
  await player.follow("Games");
  await expect.poll(player.tableRows).toHaveLength(1);
  expect(player.requests.filter((sent) => sent.endsWith("/claim"))).toHaveLength(2);
  expect([(await server.get(own.path)).status, (await server.get(friends.path)).status]).toEqual([
    404, 200,
  ]);
});

test("where guests are switched off, the page asks to sign in, and then deals a board", async () => {
  const { username } = await newAccount(server);
  server.configure({ SIGN_IN: "password" });
  const player = await visit();
  await player.sees("This server takes no guests");
  await player.submit({ Username: username, Password: PASSWORD });
  await player.seesMinesLeft(10);
  await player.startLayout();
  expect(await gamesOf(username)).toEqual([await player.gameId()]);
});

test("a guest whom the server has forgotten becomes a new one with their first click", async () => {
  const guest = await newGuest(server);
  await guest.delete("/me");
  const player = await visit("/", { account: guest });
  await player.startLayout();
  await player.sees("Your time as a guest has ended");
  expect((await (await player.api()).get("/me/games")).body.games).toHaveLength(1);
});
