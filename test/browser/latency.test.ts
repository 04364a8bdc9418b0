import { expect, test } from "vitest";
import { times } from "../support/http.ts";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { covered, OPENED, STILL_SAFE } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

const stateOf = async (player) =>
  (await server.get(`/game/${await player.gameId()}?view=rows`)).body.gameState;

test("presses and marks show before the server has heard of them", async () => {
  const player = await visit();
  await player.openLayout();
  const release = await player.holdRequests();
  await player.click(0, 0);
  await player.rightClick(3, 0);
  await player.rightClick(3, 2);
  await player.seesRows(["_..F.", ".....", "...F.", ".....", "....."]);
  await player.seesMinesLeft(1);

  release();
  const played = ["001F.", "002..", "001F.", "0012.", "0001."];
  await player.seesRows(played);
  await expect.poll(async () => (await stateOf(player)).rows).toEqual(played);
});

test("at 150 ms of latency, every fast click is played, in order", async () => {
  const player = await visit();
  // Each safe cell touches a mine, so a click opens just one.
  await player.openLayout([".".repeat(30), "*".repeat(30)]);
  const network = await player.page.context().newCDPSession(player.page);
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 150,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
  const centres = await Promise.all(times(30, (x) => player.centreOf(x, 0)));
  for (const { x, y } of centres) await player.page.mouse.click(x, y);

  await player.sees("Cleared!");
  const { moves } = (await server.get(`/game/${await player.gameId()}/replay`)).body;
  expect(moves).toMatchObject(times(30, (x) => ({ kind: "reveal", x, y: 0 })));
});

test("a lost connection is shown, and the moves made meanwhile are kept", async () => {
  const player = await visit();
  await player.startLayout();
  await player.page.context().setOffline(true);
  for (const [x, y] of STILL_SAFE) await player.click(x, y);
  await player.sees("Connection lost");
  await player.seesRows(["001._", "002__", "001._", "0012_", "0001."]);

  await player.page.context().setOffline(false);
  await player.sees("Cleared!");
  await player.seesNo("Connection lost");
});

test("a move whose answer is lost is played once", async () => {
  const player = await visit();
  await player.startLayout();
  const before = await stateOf(player);
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await player.page.route("**/moves*", loseAnswer, { times: 1 });
  await player.click(4, 0);
  await player.seesRows(OPENED.with(0, "001.1"));
  expect(player.requests.filter((request) => request.endsWith("/moves"))).toHaveLength(2);
  expect((await stateOf(player)).version).toBe(before.version + 1);
});

test("a line that goes silent is shown too", async () => {
  const player = await visit();
  await player.stopClock();
  await player.startLayout();
  const release = await player.holdRequests();
  await player.click(4, 0);
  await player.page.clock.runFor(5000);
  await player.sees("Waiting for the server");
  release();
  await player.seesRows(OPENED.with(0, "001.1"));
  await player.seesNo("Waiting for the server");
});

test("a move on a 100×100 board touches only its own cell", async () => {
  const player = await visit();
  await player.openLayout(times(100, (y) => (y % 3 === 1 ? "*" : ".").repeat(100)));
  await player.click(98, 98);
  await player.seesCell(98, 98, "3 mines nearby");

  const touched = await player.page.getByRole("grid").evaluateHandle((grid) => {
    const ids = new Set();
    const note = (changes) => {
      for (const { target } of changes) ids.add(target.id || target.role);
    };
    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(note).observe(grid, everything);
    return ids;
  });
  await player.click(97, 98);
  await player.seesCell(97, 98, "3 mines nearby");
  // The cursor leaves the cell before, and the grid names the new one.
  expect(await touched.evaluate((ids) => [...ids].sort())).toEqual([
    "cell-97-98",
    "cell-98-98",
    "grid",
  ]);
});

test("a pause shows at once, keeps the click before it, and P twice leaves the game running", async () => {
  const player = await visit();
  await player.startLayout();
  const { version } = await stateOf(player);
  const release = await player.holdRequests();
  await player.click(4, 0);
  await player.press("p");
  await player.sees("Resume");
  await player.seesRows(covered(5, 5));
  await player.press("p");
  await player.sees("Resuming…");

  release();
  await player.seesRows(OPENED.with(0, "001.1"));
  expect(await stateOf(player)).toMatchObject({ status: "playing", version: version + 3 });
});

test("moves that have not been sent survive a reload, and are played once", async () => {
  const player = await visit();
  await player.startLayout();
  await player.page.route("**/moves*", (route) => route.abort());
  await player.rightClick(3, 2);
  await player.click(2, 2);
  await player.click(4, 0);
  await player.sees("Connection lost");
  await player.page.reload();
  await player.seesRows(["001._", "002_.", "001F.", "0012.", "0001."]);

  await player.page.unroute("**/moves*");
  const played = ["001.1", "0022.", "001F.", "0012.", "0001."];
  await player.seesRows(played);
  await player.rightClick(3, 2);
  await expect.poll(async () => (await stateOf(player)).minesLeft).toBe(3);
  await player.page.reload();
  await player.seesRows(played.with(2, "001.."));
});

test("so does a first click, whose game does not exist yet", async () => {
  const player = await visit();
  await player.openLayout();
  await player.page.route("**/game?*", (route) => route.abort());
  await player.click(0, 0);
  await player.rightClick(3, 0);
  await player.sees("Connection lost");
  await player.page.reload();
  await player.page.unroute("**/game?*");
  await player.seesRows(OPENED.with(0, "001F."));
});

test("unsent moves are called off if the game has gone on without them", async () => {
  const player = await visit();
  await player.startLayout();
  const id = await player.gameId();
  await player.page.route("**/moves*", (route) => route.abort());
  await player.click(4, 4);
  await player.sees("Connection lost");
  await player.page.goto("/health");
  for (const y of [0, 2]) await server.post(`/game/${id}/flag`, { x: 3, y });
  await player.page.unroute("**/moves*");
  await player.page.goBack();
  await player.sees("your last moves were called off");
  await player.seesRows(["001F.", "002..", "001F.", "0012.", "0001."]);
});

test("a move that got through before a reload is not counted twice, and a useless click is kept", async () => {
  const player = await visit();
  await player.startLayout();
  await player.page.route("**/moves*", (route) => route.fetch().then(() => route.abort()));
  await player.rightClick(3, 2);
  await player.sees("Connection lost");
  await player.page.goto("/health");
  await player.page.unroute("**/moves*");
  await player.page.goBack();
  await player.seesCell(3, 2, "flagged");
  await player.click(3, 2);
  await player.page.reload();
  await player.click(4, 4);
  await player.sees(/Clicks\s+4/);
});
