import { expect, test } from "vitest";
import { gameOf } from "../support/http.ts";
import { newAccount, peek } from "../support/players.ts";
import { setClock, useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { LAYOUT, OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

/** How often the page asks for the game while this much of its time passes. */
async function pollsWithin({ page, requests }, ms) {
  const polls = () => requests.filter((request) => /^GET \/game\/[^/]+$/.test(request)).length;
  // Requests are reported in order, so this one comes after any poll.
  const catchUp = () => page.evaluate(() => fetch("/health").then(({ ok }) => ok));
  await catchUp();
  const before = polls();
  await page.clock.runFor(ms);
  await catchUp();
  return polls() - before;
}

/** A game in play on a page whose clock is stopped, and a friend's handle on it. */
async function hostedGame() {
  const host = await visit();
  await host.stopClock();
  await host.startLayout();
  return { host, friend: gameOf(server, await host.gameId()) };
}

/** The same, for a game that came as somebody's link. */
async function linkedGame(settings = { layout: LAYOUT, moves: [{ kind: "reveal", x: 0, y: 0 }] }) {
  const friend = await server.newGame(settings);
  const host = await visit();
  await host.stopClock();
  await host.page.goto(`/#/game/${friend.id}`);
  const { rows } = await friend.state();
  await expect.poll(() => host.page.clock.runFor(50).then(host.rows)).toEqual(rows);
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

test("two people on a game's link see each other's moves", async () => {
  const link = `/#/game/${(await server.newGame({ layout: LAYOUT })).id}`;
  const [host, friend] = [await visit(link), await visit(link)];

  await friend.click(0, 0);
  await host.seesRows(OPENED);
  await host.rightClick(3, 0);
  await friend.seesRows(OPENED.with(0, "001F."));
  await friend.click(4, 4);
  await host.sees("You hit a mine");
});

test("a link makes polling quick: it shows a move within a second, and uses the ETag", async () => {
  expect(await pollsWithin((await hostedGame()).host, 2000)).toBe(0);

  const { host, friend } = await linkedGame();
  await friend.post("flag", { x: 3, y: 0 });
  await host.page.clock.runFor(1000);
  await host.seesCell(3, 0, "flagged");

  const next = host.page.waitForResponse(/\/game\//);
  await host.page.clock.runFor(1000);
  expect((await next).status()).toBe(304);
});

test("a hidden tab does not poll, and catches up when it is shown", async () => {
  const { host, friend } = await linkedGame();
  // A headless browser hides no tab by itself.
  const setHidden = (value) =>
    host.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await friend.post("flag", { x: 3, y: 0 });
  expect(await pollsWithin(host, 5000)).toBe(0);

  await setHidden(false);
  await host.page.clock.runFor(1000);
  await host.seesCell(3, 0, "flagged");
});

test("a host who only copied the address sees the other's moves, and then sees them quickly", async () => {
  const { host, friend } = await hostedGame();
  await friend.post("flag", { x: 3, y: 0 });
  await host.page.clock.runFor(4000);
  await host.seesCell(3, 0, "flagged");
  await friend.post("flag", { x: 3, y: 2 });
  await host.page.clock.runFor(1000);
  await host.seesCell(3, 2, "flagged");
});

test("the first of two tabs sees the second's moves", async () => {
  const first = await visit("/", { account: await newAccount(server) });
  await first.startLayout();
  const second = await first.newTab(first.page.url());
  await second.rightClick(3, 0);
  await first.seesCell(3, 0, "flagged");
});

test("a host who waits still sees moves, and after half an hour is told that the page sleeps", async () => {
  const { host, friend } = await linkedGame();
  await host.page.clock.fastForward("10:00");
  await pollsWithin(host, 0);
  await friend.post("flag", { x: 3, y: 0 });
  await expect
    .poll(() => host.page.clock.runFor(4000).then(host.rows))
    .toEqual(OPENED.with(0, "001F."));

  await host.page.clock.fastForward("31:00");
  await host.sees("No longer looking for other players' moves");
  await friend.post("reveal", { x: 4, y: 4 });
  expect(await pollsWithin(host, 10_000)).toBe(0);

  await host.cell(0, 0).hover();
  await host.page.clock.runFor(1000);
  await host.sees("You hit a mine");
  expect(await pollsWithin(host, 10_000)).toBe(0);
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

test("an account's game does not open by its address", async () => {
  const owner = await visit("/", { account: await newAccount(server) });
  await owner.startLayout();
  const stranger = await visit(owner.page.url());
  await stranger.sees("No game at this address");
});
