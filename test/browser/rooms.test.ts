import { expect, test } from "vitest";
import { gate } from "../support/faults.ts";
import { gameOf } from "../support/http.ts";
import { newAccount, PASSWORD, peek } from "../support/players.ts";
import { clear, explode, newRoom, reveal } from "../support/rooms.ts";
import { useServer } from "../support/server.ts";
import { audit } from "./audit.ts";
import { LAPTOP, PHONE, PHONE_ON_ITS_SIDE, useBrowser } from "./browser.ts";
import { OPENED, STILL_SAFE } from "./player.ts";
import { useSlowLine } from "./slow-line.ts";

const server = useServer();
const line = useSlowLine(server, 150);
const visit = useBrowser(line);

const rosterOf = ({ page }) => page.getByRole("list", { name: "Players" });
const lists = (player, text) => expect.poll(() => rosterOf(player).innerText()).toMatch(text);

async function linkOf(player, label) {
  await player.button(`Copy the ${label}`).click();
  // The link above may say so already.
  const row = player.page.locator(".link", { has: player.button(`Copy the ${label}`) });
  await row.getByText("Copied.").waitFor();
  return player.page.evaluate(() => navigator.clipboard.readText());
}

/** For what shows too briefly to poll for. Gives a check that it has appeared within `holder` since. */
async function watchFor(holder, selector) {
  const watch = await holder.evaluateHandle((holder, selector) => {
    const watch = { seen: false };
    const look = () => (watch.seen ||= !!holder.querySelector(selector)?.checkVisibility());
    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(look).observe(holder, everything);
    return watch;
  }, selector);
  return () => expect.poll(() => watch.jsonValue(), { message: selector }).toEqual({ seen: true });
}

async function rename(player, name) {
  await player.button("Room").click();
  await player.submit({ "Your name": name });
  await lists(player, `${name}\nyou`);
}

test("a running game becomes a room, in which a friend plays on a phone and a third watches", async () => {
  const host = await visit("/", LAPTOP);
  await host.startLayout();
  await host.button("Play together").click();
  await audit(host, "play together");
  await host.button("Invite others to this game").click();
  const [toPlay, toWatch] = [
    await linkOf(host, "link to play"),
    await linkOf(host, "link to watch"),
  ];
  await audit(host, "invite");
  await host.press("Escape");
  const friend = await visit(toPlay, { ...PHONE, colorScheme: "dark" });
  const watcher = await visit(toWatch, PHONE_ON_ITS_SIDE);
  for (const one of [friend, watcher]) await one.seesRows(OPENED);
  await rename(friend, "Zoë");
  for (const one of [host, watcher]) await lists(one, /Zoë\n0%/);

  const tag = '#cell-3-1[aria-label*="by Zoë"]';
  const tagChecks = await Promise.all(
    [host, watcher].map(({ page }) => watchFor(page.getByRole("grid"), tag)),
  );
  await friend.cell(3, 1).tap();
  for (const sawTag of tagChecks) await sawTag();
  await watcher.cell(4, 4).tap();
  await Promise.all([host.rightClick(3, 0), friend.cell(4, 0).tap()]);
  for (const one of [host, friend, watcher])
    await one.seesRows(["001F1", "0022.", ...OPENED.slice(2)]);
  await audit(friend, "co-op");

  for (const cell of STILL_SAFE.slice(2)) await host.click(...cell);
  for (const one of [host, friend, watcher]) {
    await one.sees("Cleared together");
    await lists(one, /1 win\s+91%.*Zoë.*1 win\s+9%/s);
  }
  expect(await watcher.button("Play again").count()).toBe(0);
  await host.button("Replay").click();
  await host.page.reload();
  await host.page.getByRole("slider").fill("2");
  await host.sees("reveal by Zoë");

  await host.goTo("Room");
  await friend.button("Play again").tap();
  for (const one of [host, friend, watcher]) await one.sees("Round 2");

  // The game was brought to the room, and must not come back as the host's own.
  await host.goTo("Play");
  await host.button("Play together").waitFor();
  expect((await host.rows()).join("")).toMatch(/^\.+$/);
});

test("three race from a countdown to places and replays, and a reload keeps the seat", async () => {
  const ann = await newAccount(server, "Ann");
  const host = await visit("/", { account: ann });
  await host.button("Play together").click();
  await host.page.getByRole("combobox", { name: "Board" }).selectOption("Intermediate");
  await host.button("Open a room").click();
  const link = await linkOf(host, "link to play");
  await host.press("Escape");
  const [second, third] = [await visit(link, PHONE), await visit(link, LAPTOP)];
  await expect.poll(() => rosterOf(host).getByRole("listitem").count()).toBe(3);
  await audit(second, "lobby");

  const countdown = '[role=alert][aria-label^="Starting in"]';
  const sawCountdown = await watchFor(second.page.locator("body"), countdown);
  await host.button("Start").click();
  await sawCountdown();
  for (const one of [host, second, third])
    await expect.poll(async () => (await one.rows()).join("")).toMatch(/\d/);
  expect(await second.rows()).toEqual(await host.rows());
  for (const name of ["Hint", "Odds", "Pause"]) expect(await host.button(name).count()).toBe(0);

  const gameId = host.requests.findLast((request) => request.endsWith("/moves")).split("/")[2];
  const { mines, isolated } = await peek(gameId);
  const progressOfAnn = () =>
    second.page.getByRole("progressbar", { name: "Opened by Ann" }).evaluate(({ value }) => value);
  await expect.poll(progressOfAnn).toBeGreaterThan(0);
  const before = await progressOfAnn();
  await host.click(isolated[0].x, isolated[0].y);
  await expect.poll(progressOfAnn).toBeGreaterThan(before);

  await third.click(isolated[1].x, isolated[1].y);
  await third.seesCell(isolated[1].x, isolated[1].y, /\d/);
  const rows = await third.rows();
  await third.page.reload();
  await third.seesRows(rows);
  await second.cell(mines[0].x, mines[0].y).tap();
  await second.sees("You are out");
  expect((await second.rows()).join("")).not.toContain("*");
  await third.click(mines[0].x, mines[0].y);
  await clear(gameOf(ann, gameId));

  await host.sees("You won!");
  await second.sees("Ann won. You came 3rd of 3");
  await lists(third, /1st Ann\nhost, 1 win.*2nd .*you.*3rd/s);
  await audit(third, "places");
  await second.page.getByRole("link", { name: "Replay of Ann" }).click();
  await second.sees("Intermediate, by Ann");
  await second.page.goBack();
  await second.button("Play again").tap();
  for (const one of [host, second, third]) await one.sees("Round 2");
});

test("a player whose line drops comes back to the same seat, with their moves and the others'", async () => {
  const room = await newRoom(server, { mode: "coop", preset: "expert" });
  const [game] = await room.start();
  await reveal(game, [{ x: 0, y: 0 }]);
  const player = await visit(`/#/room/${room.roomId}`, { account: room.players[1] });
  await player.seesRows((await game.state()).rows);
  const isOnline = async () => (await room.seenBy()).members[1].online;
  await expect.poll(isOnline).toBe(true);

  const [mine, theirs] = (await peek(game.id)).mines;
  const mend = line.cut();
  await expect.poll(isOnline).toBe(false);
  await player.rightClick(mine.x, mine.y);
  await game.post("flag", theirs);
  await player.sees("Connection lost");
  mend();
  await player.seesCell(theirs.x, theirs.y, "flagged");
  await expect.poll(async () => (await game.state()).minesLeft).toBe(97);
  await expect.poll(isOnline).toBe(true);

  const tab = await player.newTab(`/#/room/${room.roomId.toUpperCase()}).`);
  await clear(game);
  for (const one of [player, tab]) await one.sees("Cleared together");
  expect((await room.seenBy()).members).toHaveLength(2);
});

test("the host changes the mode and removes a player, and then leaves", async () => {
  const room = await newRoom(server, { mode: "race", preset: "beginner" });
  const [host, other] = await Promise.all(
    room.players.map((account) => visit(`/#/room/${room.roomId}`, { account })),
  );
  await host.button("Room").click();
  await audit(host, "the host's dialog");
  await host.button("Co-op").click();
  await host.button("Start a round").click();
  await other.sees(/Round 1.*Co-op/s);

  await host.goTo("Help");
  await host.goTo("Room");
  await host.button("Room").click();
  await host.button(`Remove ${room.players[1].username}`).click();
  await host.button("Remove").click();
  await other.sees("The host has removed you");
  await other.page.reload();
  await other.sees("The host has removed you");

  await host.button("Leave the room").click();
  await host.button("Cancel").click();
  await host.button("Leave the room").click();
  await host.button("Leave").click();
  await host.button("Play together").waitFor();
  const members = async () => (await server.get(room.path)).body.members;
  await expect.poll(members).toEqual([]);
  await host.page.goBack();
  await host.page.goBack();
  await host.sees("You have left this room");
  expect(await members()).toEqual([]);
  await host.button("Join it again").click();
  await lists(host, "you, host");
  await host.page.goto("/#/room/cut-short");
  await host.sees("No room at this address");
});

const colourOf = (player, name) =>
  rosterOf(player)
    .getByText(name)
    .evaluate((one) => getComputedStyle(one).color);
const hasBegun = (player) => expect.poll(async () => (await player.rows()).join("")).toMatch(/\d/);

test("three play co-op, a race and a rematch, in which the host vanishes and a guest signs in", async () => {
  const account = await newAccount(server, "Cleo");
  const room = await newRoom(server, { mode: "coop", preset: "intermediate", idleSeconds: 8 }, 3);
  const [ann, bob, guest] = room.players;
  const address = `/#/room/${room.roomId}`;
  const [host, second, third] = [
    await visit(address, { account: ann, ...LAPTOP }),
    await visit(address, { account: bob, ...PHONE }),
    await visit(address, { account: guest, ...LAPTOP }),
  ];
  const all = [host, second, third];
  const gameOfRound = async (player) => gameOf(player, (await room.seenBy(player)).round.gameId);

  await host.button("Start").click();
  await host.click(0, 0);
  await hasBegun(second);
  const [mine] = (await peek((await gameOfRound(bob)).id)).mines;
  await second.cell(mine.x, mine.y).tap();
  await second.sees("You hit a mine");
  for (const one of [host, third]) await one.sees(`${bob.username} hit a mine`);

  await host.button("Room").click();
  await host.button("Race").click();
  await host.page.getByRole("combobox", { name: "Lives" }).selectOption("3");
  await host.sees("fewest lives lost wins");
  await host.button("Start a round").click();
  for (const one of all) await one.sees("Round 2");
  for (const one of all) await one.page.getByRole("alert").waitFor({ state: "detached" });
  for (const one of all) await hasBegun(one);
  await explode(await gameOfRound(ann));
  for (const player of [ann, guest, bob]) await clear(await gameOfRound(player));
  await third.sees("You won!");
  await lists(second, /1st .*0 lives lost.*2nd .*0 lives lost.*3rd .*1 life lost/s);

  await second.button("Play again").tap();
  await host.sees("Round 3");
  await host.page.close();
  await third.sees("Round 3");
  await third.page.getByRole("alert").waitFor({ state: "detached" });
  await hasBegun(third);
  const { id } = await gameOfRound(guest);
  const [rows, colour] = [await third.rows(), await colourOf(second, guest.username)];
  await third.goTo("Sign in");
  await third.submit({ Username: "Cleo", Password: PASSWORD });
  await lists(second, /Cleo\s+1 win/);
  await third.button("Sign out").waitFor();
  await third.follow("Go to the room");
  await third.seesRows(rows);
  await lists(third, /Cleo\s+you, 1 win/);
  expect([
    await rosterOf(third).getByRole("listitem").count(),
    await colourOf(third, "Cleo"),
  ]).toEqual([3, colour]);

  const [cell] = (await peek(id)).covered;
  await third.click(cell.x, cell.y);
  await third.seesCell(cell.x, cell.y, /\d|empty/);
  await clear(gameOf(account, id));
  await second.sees(/The race ends in \d s if nobody moves/);
  await second.sees("Cleo won.");
  await lists(third, /1st Cleo\s+you, 2 wins/);

  await lists(second, "you, stands in");
  await second.button("Room").tap();
  expect(await second.button(`Remove ${ann.username}`).count()).toBe(0);
  await second.button("Co-op").tap();
  await second.button("Start a round").tap();
  await third.sees(/Round 4.*Co-op/s);

  const back = await visit("/#/games", { account: ann });
  await back.sees("Round 4 is on");
  await audit(back, "my rooms");
  await back.follow("Go to the room");
  await lists(back, "you, host");
  await second.seesNo("stands in");
});

test("a late friend is told to wait, and a racer who has gone elsewhere is called back", async () => {
  const room = await newRoom(server, { mode: "race", preset: "expert", idleSeconds: 100 });
  const address = `/#/room/${room.roomId}`;
  const absent = await visit(address, { account: room.players[1] });
  await lists(absent, "you");
  await absent.goTo("Play");
  const [game] = await room.start({}, { waits: true });
  await absent.sees("Round 1 is on in your room");
  const late = await visit(address, PHONE);
  await late.sees("A race is on, and you play in the next round");

  await expect.poll(async () => (await game.post("resign")).status).toBe(200);
  for (const one of [absent, late]) await one.sees(/The race ends in \d+ s/);
  await audit(absent, "called back");
  await absent.follow("Go to the room");
  await hasBegun(absent);
});

test.for([5, 16])("a phone shows all of %i players, and keeps its gauges apart", async (count) => {
  const room = await newRoom(server, { mode: "coop", preset: "expert" }, count);
  await room.start();
  const account = room.players[0];
  const { page, ...player } = await visit(`/#/room/${room.roomId}`, { ...PHONE, account });
  await player.cell(0, 0).waitFor();
  const last = await rosterOf({ page })
    .getByRole("listitem")
    .nth(count - 1)
    .boundingBox();
  expect(last.y + last.height).toBeLessThanOrEqual((await page.locator(".tools").boundingBox()).y);
  const [mines, title, clock] = await page.$$eval(".gauges > *", (all) =>
    all.map((one) => one.getBoundingClientRect().toJSON()),
  );
  expect(Math.min(title.left - mines.right, clock.left - title.right)).toBeGreaterThan(8);
});

test("a line that falls silent is noticed while the player only looks on", async () => {
  const room = await newRoom(server, { mode: "coop", preset: "beginner" }, 1);
  const player = await visit(`/#/room/${room.roomId}`, { account: room.players[0] });
  await expect.poll(async () => (await room.seenBy()).members[0].online).toBe(true);
  await room.start();
  await player.cell(0, 0).waitFor();
  const held = gate();
  server.proxy.intercept = (_, forward) => held.opened.then(forward);
  await player.sees(/Reconnecting to the room|Waiting for the server/);
  held.open();
  await player.seesNo(/Reconnecting|Waiting/);
});
