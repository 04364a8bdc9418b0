import { expect, test } from "vitest";
import { gameOf } from "../support/http.ts";
import {
  bearer,
  nearTheEnd,
  newAccount,
  PASSWORD,
  playToTheEnd,
  rankableGame,
} from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { LAYOUT, OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

/** Wins a ranked intermediate game in this many seconds by the server's clock. */
async function winIn(account, seconds) {
  const start = Date.now();
  setClock(start);
  const win = await nearTheEnd(await rankableGame(account, { preset: "intermediate" }), "won");
  setClock(start + seconds * 1000);
  expect((await win()).body.gameState.ranked).toBe(true);
}

test("a player signs up, and resumes a saved game on another device", async () => {
  const laptop = await visit("/#/account");
  await laptop.button("I am new here").click();
  await laptop.submit({ Username: "Zoë", Password: "short" });
  await laptop.sees("The password must be 8 to 256 characters.");
  await laptop.submit({ Password: PASSWORD });
  await laptop.sees("Statistics");
  await laptop.follow("Play");
  await laptop.startLayout();

  const phone = await visit("/#/account");
  await phone.submit({ Username: "zoë ", Password: "not the password" });
  await phone.sees(/username or .*password/i);
  await phone.submit({ Password: PASSWORD });
  await phone.follow("saved games");
  await phone.sees(/5×5, 3 mines.*In play, 77%/s);
  await phone.follow("Resume");
  await phone.seesRows(OPENED);

  await phone.follow("Account");
  await phone.button("Sign out").click();
  await phone.sees("I am new here");
  await phone.follow("Play");
  await phone.seesMinesLeft(10);
});

test("the account has its statistics, and every game a page at a time", async () => {
  const account = await newAccount(server);
  await winIn(account, 300);
  await playToTheEnd(account, "lost");
  for (let count = 0; count < 21; count++) await account.newGame({ preset: "beginner" });
  const total = (await account.get("/me/games?limit=100")).body.games.length;

  const player = await visit("/#/account", { account });
  await player.sees("Best time");
  expect((await player.tableRows())[1]).toEqual([
    "Intermediate",
    "1 of 2 (50%)",
    "300.00 s",
    "300.00 s",
    "0 (best 1)",
  ]);
  await player.follow("Games");
  await expect.poll(player.tableRows).toHaveLength(20);
  await player.button("Show more").click();
  await expect.poll(player.tableRows).toHaveLength(total);
  await player.sees("Won in 300.00 s");

  await player.button("Lost").click();
  await expect.poll(player.tableRows).toHaveLength(1);
  await player.sees(/Lost, \d+%/);
  await player.button("Delete game").click();
  await player.button("Delete").click();
  await expect.poll(player.tableRows).toEqual([]);
  expect((await account.get("/me/games?status=lost")).body.games).toEqual([]);
});

test("a leaderboard lists the fastest first, and anyone can watch the replays", async () => {
  await winIn(await newAccount(server, "second"), 50);
  await winIn(await newAccount(server, "first"), 40);
  const guest = await visit("/#/leaderboard");
  await guest.sees("Nobody has won here yet");
  await guest.page.getByRole("combobox").selectOption("Intermediate");
  await guest.sees("first");
  expect((await guest.tableRows()).slice(0, 2).map((row) => row.slice(0, 3))).toEqual([
    ["1", expect.stringMatching(/^first\n/), "40.00 s"],
    ["2", expect.stringMatching(/^second\n/), "50.00 s"],
  ]);

  await guest.follow("Watch first");
  await guest.page.getByRole("slider").press("End");
  await guest.sees(/Move (\d+) of \1, at 40.00 s/);
  expect((await guest.rows()).join("")).not.toContain(".");
});

test("today's daily leaderboard offers no replay yet", async () => {
  const account = await newAccount(server);
  const { gameId, gameConfig } = (await account.post("/daily")).body;
  setClock(Date.now());
  const win = await nearTheEnd(gameOf(account, gameId), "won", gameConfig.start);
  setClock(Date.now() + 30_000);
  await win();

  const player = await visit("/#/leaderboard", { account });
  await player.page.getByRole("combobox").selectOption("Daily, current");
  await player.sees("Your best here is 30.00 s");
  await player.sees(/From \d+:\d\d/);
  await player.seesNo("Watch");
});

test("names stay text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  // The server refuses such a name, so it is put straight into the table.
  const account = await newAccount(server);
  const item = (await server.itemsAbout(account.username)).find(({ sk }) => sk === "player");
  await server.putItem({ ...item, username: markup });
  const player = await visit("/#/account", { account });
  await player.sees(markup);
  await player.follow("Play");
  await player.openFile(`${markup}.txt`, "");
  await player.sees(`Cannot open ${markup}.txt`);
  expect(await player.page.locator("img").count()).toBe(0);
});

test("a token that was revoked signs the player out, and the click still plays", async () => {
  const account = await newAccount(server);
  const player = await visit("/", { account });
  await account.delete("/session");
  await player.startLayout();
  await player.sees("You have been signed out");
  expect((await (await player.api()).get("/me/games")).body.games).toHaveLength(1);
});

test("an ageing token is renewed on arrival", async () => {
  const account = await newAccount(server);
  const expiresAt = new Date(Date.now() + 60 * 60_000).toISOString();
  const { page } = await visit("/", { account: { ...account, expiresAt } });
  const token = () => page.evaluate(() => JSON.parse(localStorage["minesweeper.session"]).token);
  await expect.poll(token).not.toBe(account.token);
  expect((await server.get("/me", bearer(await token()))).body.username).toBe(account.username);
});

test("a password form speaks plainly, can show what is typed, and is emptied once it has worked", async () => {
  const player = await visit("/#/account", { account: await newAccount(server) });
  const field = player.page.getByLabel("New password", { exact: true });
  await player.page.getByText("Change password").click();
  await player.submit({ "Current password": PASSWORD, "New password": "short" });
  await player.sees("The new password must be 8 to 256 characters.");
  await player.submit({ "Current password": "a wrong guess", "New password": "battery staple" });
  await player.sees("That is not your current password.");

  expect(await field.getAttribute("type")).toBe("password");
  await player.button("Show new password").click();
  await expect.poll(() => field.getAttribute("type")).toBe("text");

  await player.submit({ "Current password": PASSWORD });
  await player.sees("Your password is changed");
  await player.seesNo("That is not");
  await expect.poll(() => field.inputValue()).toBe("");
});

test("deleting the account is confirmed first", async () => {
  const account = await newAccount(server);
  const player = await visit("/#/account", { account });
  await player.page.locator("summary", { hasText: "Delete account" }).click();
  await player.submit({ "Your password": PASSWORD });
  await player.button("Cancel").click();
  expect((await account.get("/me")).status).toBe(200);

  await player.submit({ "Your password": PASSWORD });
  await player.button("Delete for good").click();
  await player.sees("I am new here");
  expect((await account.get("/me")).status).toBe(401);
});

test("too many wrong passwords give a wait in minutes, which the other form does not show", async () => {
  const { username } = await newAccount(server);
  for (let count = 0; count < 10; count++) {
    await server.post("/session", { username, password: "a wrong guess" });
  }
  const player = await visit("/#/account");
  await player.submit({ Username: username, Password: PASSWORD });
  await player.sees(/Too many tries\. Try again in 1\d minutes\./);
  await player.button("I am new here").click();
  await player.seesNo("Too many");
});

test("a sign-up whose answer is lost finds out that it has worked", async () => {
  const player = await visit("/#/account");
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await player.page.route("**/account", loseAnswer, { times: 1 });
  await player.button("I am new here").click();
  await player.submit({ Username: "unanswered", Password: PASSWORD });
  await player.sees("Statistics");

  await player.page.route("**/me/password", loseAnswer);
  await player.page.getByText("Change password").click();
  await player.submit({ "Current password": PASSWORD, "New password": "battery staple" });
  await player.sees(/may or may not have worked\. If the old password is refused/);
});

test("a browser that is signed out from elsewhere says so, and signing in returns to its game", async () => {
  const account = await newAccount(server);
  const player = await visit("/", { account });
  await player.stopClock();
  await player.startLayout();
  await account.delete("/session");
  await player.click(4, 0);
  await expect
    .poll(() => player.page.clock.runFor(20_000).then(() => player.page.innerText("main")))
    .toContain("If the game is yours, signing in opens it");
  await player.page.clock.resume();
  await player.sees("You have been signed out");
  await player.seesNo("Authorization");

  await player.submit({ Username: account.username, Password: PASSWORD });
  await player.seesRows(OPENED.with(0, "001.1"));
  await player.seesNo("signed out");
});

test("a revoked token on the account page gives the notice, and no word of headers", async () => {
  const account = await newAccount(server);
  await account.delete("/session");
  const player = await visit("/#/account", { account });
  await player.sees(/I am new here.*You have been signed out/s);
  await player.seesNo(/Authorization|token/);
});

test("signing out in one tab puts away the account's game in another", async () => {
  const player = await visit("/", { account: await newAccount(server) });
  await player.startLayout();
  await (await player.newTab("/#/account")).button("Sign out").click();
  await player.sees("No game at this address");
  await player.button("Play a new game").click();
  await player.seesMinesLeft(10);
});

test("the Sign in link returns to the game that was asked for", async () => {
  const account = await newAccount(server);
  const game = await account.newGame({ layout: LAYOUT, moves: [{ kind: "reveal", x: 0, y: 0 }] });
  const player = await visit(`/#${game.path}`);
  await player.sees("No game at this address");
  await player.follow("Sign in");
  await player.seesNo("No game at this address");
  await player.submit({ Username: account.username, Password: PASSWORD });
  await player.seesRows(OPENED);
});

test("after signing out, Back shows nothing of a game that was begun as a visitor", async () => {
  const player = await visit();
  await player.startLayout();
  const id = await player.gameId();
  await player.click(4, 4);
  await player.button("Replay").click();
  await player.sees("Move 2 of 2");
  await player.button("Analyse").click();
  await player.seesRows(OPENED);
  await player.follow("Play");
  await player.startLayout();
  await player.follow("Sign in");
  await player.button("I am new here").click();
  await player.submit({ Username: "leaver", Password: PASSWORD });
  await player.seesRows(OPENED);
  await player.follow("Account");
  await player.button("Sign out").click();
  await player.sees("I am new here");

  const seen = new Set();
  while (!player.page.url().endsWith(id) || seen.size < 4) {
    await player.page.goBack();
    seen.add(player.page.url());
    await player.sees(/No game at this address|Choose a number above/);
    expect((await player.rows()).join("")).not.toMatch(/\d/);
  }
  await player.follow("Games");
  await player.seesNo(/In play|Lost,/);
});
