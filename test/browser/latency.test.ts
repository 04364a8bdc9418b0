import { expect, test } from "vitest";
import { times } from "../support/http.ts";
import { useServer } from "../support/server.ts";
import { useBrowser } from "./browser.ts";
import { covered, OPENED, STILL_SAFE } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

const stateOf = async (player) => (await (await player.game()).get("?view=rows")).body.gameState;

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
  const { moves } = (await (await player.game()).get("/replay")).body;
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
  await player.page.route("**/game?*", () => {}, { times: 1 });
  await player.click(0, 0);
  await player.rightClick(3, 0);
  await player.sees("Waiting for the server");
  await player.page.reload();
  await player.seesRows(OPENED.with(0, "001F."));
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

test("a pause that is cut off says that the clock runs, and is sent after a reload", async () => {
  const player = await visit();
  await player.startLayout();
  await player.page.route("**/pause*", (route) => route.abort());
  await player.press("p");
  await player.sees("The clock runs until the server hears of it");
  await player.page.reload();
  await player.sees("The clock runs until the server hears of it");
  await player.seesRows(covered(5, 5));
  await player.page.unroute("**/pause*");
  await player.sees("The clock stands still");
  expect((await stateOf(player)).status).toBe("paused");
});

test("what a closed tab has left unsent goes at the next visit, to whichever page", async () => {
  const player = await visit();
  await player.startLayout();
  const game = await player.game();
  await player.page.route("**/moves*", (route) => route.abort());
  await player.click(4, 0);
  await player.rightClick(3, 2);
  await player.button("Resign").click();
  await player.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await player.sees("once the server hears that you resign");
  await player.page.close();
  expect((await game.state()).status).toBe("playing");

  const next = await player.newTab("/#/help");
  await expect.poll(async () => (await game.state()).status).toBe("lost");
  expect((await game.get("/replay")).body).toMatchObject({
    resigned: true,
    moves: [{ x: 0 }, { kind: "reveal", x: 4 }, { kind: "flag", x: 3 }],
  });
  const keys = () => next.page.evaluate(() => Object.keys(localStorage).join());
  await expect.poll(keys).not.toContain("unsent");
});

test("a hint, a flag and a reload on a slow line lose nothing, and blame nobody", async () => {
  const player = await visit();
  await player.startLayout();
  await player.page.route(/hint|moves/, (route) => route.fetch().catch(() => {}));
  await player.press("h");
  await player.rightClick(3, 2);
  await expect.poll(async () => (await stateOf(player)).assisted).toBe(true);
  await player.page.goto("/health");
  await player.page.unroute(/hint|moves/);
  await player.page.goBack();
  await expect.poll(async () => (await stateOf(player)).rows).toEqual(OPENED.with(2, "001F."));
  await player.seesCell(3, 2, "flagged");
  expect(await player.page.getByLabel("Messages").innerText()).toBe("");
});

test("a proxy's passing 403 and 404 drop no click", async () => {
  const player = await visit();
  await player.startLayout();
  for (const status of [403, 404])
    await player.page.route("**/moves*", (route) => route.fulfill({ status }), { times: 1 });
  await player.click(4, 0);
  await player.seesRows(OPENED.with(0, "001.1"));
});

test.each(["before", "after"])("odds asked for offline come later, %s a hint", async (when) => {
  const player = await visit();
  await player.startLayout();
  if (when === "after") {
    await (await player.game()).post("hint", {});
    await player.page.reload();
    await player.sees("Assisted");
  }
  await player.page.context().setOffline(true);
  await player.press("o");
  await player.sees(when === "after" ? "could not be loaded" : "once the connection is back");
  await player.page.context().setOffline(false);
  await player.seesCell(3, 2, /%|mine/);
});

test("a first click whose answer is lost to a reload makes one game", async () => {
  const player = await visit();
  await player.openLayout();
  await player.page.route("**/game?*", (route) => route.fetch(), { times: 1 });
  await player.click(0, 0);
  const games = async () => (await (await player.api()).get("/me/games")).body.games;
  await expect.poll(games).toHaveLength(1);
  await player.page.reload();
  await player.seesRows(OPENED);
  expect(await games()).toHaveLength(1);
});
