import { expect, test } from "vitest";
import { newAccount, newGuest, peek } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { covered, LAYOUT, OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

/** A game in play, and a handle on it as from its player's other device. */
async function hostedGame() {
  const host = await visit();
  await host.startLayout();
  return { host, friend: await host.game() };
}

/** The same, for a game that a program made without a token. */
async function linkedGame(settings) {
  const friend = await server.newGame(settings);
  const host = await visit(`/#/game/${friend.id}`);
  await host.seesRows((await friend.state()).rows);
  return { host, friend };
}

test("the address resumes a game after a reload", async () => {
  const player = await visit();
  await player.startLayout();
  await player.page.reload();
  await player.seesRows(OPENED);
  await player.click(4, 0);
  await player.seesRows(OPENED.with(0, "001.1"));
});

test("a reload shows the server's clock, although no move was made meanwhile", async () => {
  setClock(Date.now());
  const game = await server.newGame({ layout: LAYOUT });
  await game.post("reveal", { x: 0, y: 0 });
  const player = await visit(`/#/game/${game.id}`);
  await player.seesRows(OPENED);
  setClock(Date.now() + 40 * 60_000);
  await player.page.reload();
  await player.seesRows(OPENED);
  expect(await player.time()).toMatch(/^4\d:/);
});

test("the first of two tabs sees the second's moves", async () => {
  const first = await visit("/", { account: await newAccount(server) });
  await first.startLayout();
  const second = await first.newTab(first.page.url());
  await second.rightClick(3, 0);
  await first.seesCell(3, 0, "flagged");
});

test("a chord is called off if the other player has moved its flag", async () => {
  const { host, friend } = await hostedGame();
  await host.rightClick(3, 2);
  await expect.poll(async () => (await friend.state()).minesLeft).toBe(2);
  await friend.post("unmark", { x: 3, y: 2 });
  await friend.post("flag", { x: 3, y: 1 });
  await host.click(2, 2);
  await host.sees("Your chord was called off");
  await host.seesRows(OPENED.with(1, "002F."));
});

test("of two first clicks, the later is called off", async () => {
  const { host, friend } = await linkedGame({ preset: "expert" });
  await friend.post("reveal", { x: 0, y: 0 });
  const { x, y } = (await peek(friend.id)).mines.at(-1);
  await host.click(x, y);
  await host.sees("Someone else made the first click");
  await host.seesRows((await friend.state()).rows);
  expect((await friend.state()).status).toBe("playing");
});

test("a move into the other player's pause is called off, and notices do not replace each other", async () => {
  const { host, friend } = await hostedGame();
  await host.withOption("No guessing", (field) => field.check());
  await friend.post("pause", {});
  await host.click(4, 0);
  await host.sees(/your next board on.*paused elsewhere, so that was called off/s);
});

test("a game's address invites nobody, even if a visitor began it", async () => {
  const owner = await visit();
  await owner.startLayout();
  const stranger = await visit(owner.page.url());
  await stranger.sees(/No game at this address.*use “Play together”/s);
});

test("a solo game is never polled, and catches up when its player comes back", async () => {
  const { host, friend } = await hostedGame();
  await host.stopClock();
  await friend.post("flag", { x: 3, y: 0 });
  await host.page.clock.runFor(60_000);
  await host.page.clock.resume();
  expect(host.requests).not.toContain(`GET ${friend.path}`);
  await host.page.evaluate(() => dispatchEvent(new Event("focus")));
  await host.seesCell(3, 0, "flagged");
});

test("a game that has gone to a room is shown only there: in another tab, from Games and after leaving", async () => {
  const { host, friend: game } = await hostedGame();
  const second = await host.newTab(host.page.url());
  await second.seesRows(OPENED);
  await host.button("Play together").click();
  await host.button("Invite others to this game").click();
  await second.page.waitForURL(/#\/room\//);
  const room = new URL(second.page.url()).hash.slice(1);
  await second.follow("Games");
  await second.follow("Resume");
  await second.page.waitForURL(/#\/room\//);
  await second.follow("Play");
  await second.seesRows(covered(9, 9));

  await (await newGuest(server)).post(`${room}/join`);
  const guest = await host.api();
  await host.page.close();
  await guest.post(`${room}/leave`);
  await second.page.goto(`/#${game.path}`);
  await second.sees("in a room that you have left");
  await second.button("Play a new game").click();
  await second.seesRows(covered(9, 9));
});
