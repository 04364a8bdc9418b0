import { describe, expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { PHONE, useBrowser } from "./browser.ts";
import { OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

/** With the clock stopped, a busy machine cannot stretch a tap into a long press. */
async function visitByPhone() {
  const player = await visit("/", PHONE);
  await player.stopClock();
  const screen = await player.page.context().newCDPSession(player.page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const tap = (x, y) => player.cell(x, y).tap();

  async function rest(x, y) {
    const at = await player.centreOf(x, y);
    await touch("touchStart", at);
    await player.seesCell(x, y, "opening");
    await player.page.clock.runFor(2000);
    return at;
  }

  async function longPress(x, y) {
    await rest(x, y);
    await touch("touchEnd");
  }

  /** Lifts every finger, and checks that the touch has left no trace. */
  async function liftWithoutPlaying() {
    await touch("touchEnd");
    await player.page.clock.runFor(2000);
    await expect.poll(async () => (await player.rows()).join("")).toMatch(/^\.+$/);
    expect(player.requests).not.toContain("POST /game");
  }

  async function startLayout() {
    await player.openLayout();
    await tap(0, 0);
    await player.seesRows(OPENED);
  }
  return { ...player, touch, tap, rest, longPress, liftWithoutPlaying, startLayout };
}

test("a long press flags once, and a tap opens or chords", async () => {
  const player = await visitByPhone();
  await player.startLayout();
  await player.longPress(3, 2);
  await player.tap(2, 2);
  await player.seesRows(["001..", "0022.", "001F.", "0012.", "0001."]);

  await player.tap(4, 4);
  await player.sees("You hit a mine");
  const { moves } = (await (await player.game()).get("/replay")).body;
  expect(moves.map(({ kind }) => kind)).toEqual(["reveal", "flag", "chord", "reveal"]);
});

test("flag mode swaps the tap and the long press, and holds for a mouse too", async () => {
  const player = await visitByPhone();
  await player.startLayout();
  await player.button("Flag").tap();
  await player.tap(3, 0);
  await player.click(3, 2);
  await player.longPress(4, 0);
  await player.seesRows(["001F1", "002..", "001F.", "0012.", "0001."]);
  await player.tap(3, 0);
  await player.seesCell(3, 0, "covered");
});

test("a finger that drags plays nothing", async () => {
  const player = await visitByPhone();
  const { x, y } = await player.centreOf(4, 4);
  await player.touch("touchStart", { x, y });
  await player.seesCell(4, 4, "opening");
  await player.touch("touchMove", { x, y: y - 60 });
  await player.seesCell(4, 4, "covered");
  await player.page.clock.runFor(2000);
  await player.liftWithoutPlaying();
});

describe.each(["normal", "flag"])("in %s mode", (mode) => {
  async function onExpert() {
    const player = await visitByPhone();
    await player.choose("Expert");
    if (mode === "flag") await player.button("Flag").tap();
    await player.page.clock.runFor(1000);
    return player;
  }

  test("a finger that rests and then scrolls plays nothing", async () => {
    const player = await onExpert();
    const { x, y } = await player.rest(15, 8);
    expect(player.requests).not.toContain("POST /game");
    for (const up of [20, 60, 100]) await player.touch("touchMove", { x, y: y - up });
    await expect.poll(async () => (await player.centreOf(15, 8)).y).toBeLessThan(y);
    await player.liftWithoutPlaying();
  });

  test("a slow pinch plays nothing, and zooms in on the spot between the fingers", async () => {
    const player = await onExpert();
    const one = { ...(await player.rest(10, 6)), id: 0 };
    const other = { ...(await player.centreOf(10, 10)), id: 1 };
    const between = await player.centreOf(10, 8);
    await player.touch("touchStart", one, other);
    await player.page.clock.runFor(2000);
    for (const by of [3, 16, 32, 48]) {
      await player.touch("touchMove", { ...one, x: one.x - by }, { ...other, x: other.x + by });
    }
    await expect.poll(async () => (await player.cell(0, 0).boundingBox()).width).toBe(48);
    const after = await player.centreOf(10, 8);
    expect(Math.hypot(after.x - between.x, after.y - between.y)).toBeLessThan(12);
    await player.liftWithoutPlaying();
  });

  test("two fingers that never move play nothing, even if one is beside the board", async () => {
    const player = await onExpert();
    const one = { ...(await player.rest(10, 6)), id: 0 };
    await player.touch("touchStart", one, { x: 200, y: 640, id: 1 });
    await player.liftWithoutPlaying();
  });
});

test("the touch that stops a gliding board plays nothing", async () => {
  const player = await visitByPhone();
  const { x, y } = await player.centreOf(4, 4);
  await player.touch("touchStart", { x, y });
  await player.touch("touchMove", { x, y: y - 60 });
  await player.touch("touchEnd");
  // The board is still scrolling half a second after the finger has left it.
  for (let step = 0; step < 5; step++) {
    await player.page.clock.runFor(100);
    await player.page.locator(".board-window").dispatchEvent("scroll");
  }
  await player.touch("touchStart", { x, y });
  await player.liftWithoutPlaying();
  await player.tap(4, 4);
  await player.seesCell(4, 4, "empty");
});

test("the second tap of a double tap on Resume does not reach the board", async () => {
  const player = await visitByPhone();
  await player.openLayout([".....", ".....", "..*..", ".....", "...*."]);
  await player.tap(1, 1);
  await player.button("Pause").tap();
  await player.button("Resume").tap();
  await player.seesCell(1, 1, "1 mine nearby");
  await player.tap(2, 2);
  await player.page.clock.runFor(200);
  await player.tap(3, 3);
  await player.seesRows([".....", ".1...", ".....", "...2.", "....."]);
});

test("so does that touch on a phone that stutters, where the glide's events come late", async () => {
  const player = await visitByPhone();
  const { x, y } = await player.centreOf(4, 4);
  await player.touch("touchStart", { x, y });
  await player.touch("touchMove", { x, y: y - 60 });
  await player.touch("touchEnd");
  await player.page.clock.runFor(400);
  await player.touch("touchStart", { x, y });
  await player.page.locator(".board-window").dispatchEvent("scroll");
  await player.liftWithoutPlaying();
});
