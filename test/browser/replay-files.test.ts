import { expect, test } from "vitest";
import { avf, PLAYER, rawvf } from "../../packages/files/src/testing/writers.ts";
import { newAccount } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { audit } from "./audit.ts";
import { useBrowser } from "./browser.ts";
import { LAYOUT, OPENED, STILL_SAFE } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

/** A left click on each cell, a second apart. */
const clicks = (...cells) =>
  cells.flatMap(([x, y], turn) => [
    [turn * 1000, "lc", x, y],
    [turn * 1000, "lr", x, y],
  ]);
/** The second click is on an open cell, and changes nothing. */
const WIN = { layout: LAYOUT, won: true, events: clicks([0, 0], [0, 0], ...STILL_SAFE) };

async function scrubTo({ page }, move) {
  await page.getByRole("slider", { name: "Move" }).fill(String(move));
}

test("a dropped replay is shown and judged without the API, and its useless click counts", async () => {
  const player = await visit("/#/help", { locale: "en-GB" });
  await player.openFile("game.avf", avf(WIN));
  await player.sees(
    /Time\s+6\.00 s\s+3BV\s+6\s+3BV\/s\s+1\.00\s+Clicks\s+7\s+IOE\s+0\.86\s+ZiNi\s+5\s+Clicks\/ZiNi\s+1\.40/,
  );
  await player.sees(/3 Feb 2020.*0 guesses\s+0 needless risks/s);
  await scrubTo(player, 2);
  await player.sees("Move 2 of 6, at 2.00 s: reveal, safe.");
  await audit(player, "a file's replay");

  await player.button("Analyse").click();
  await player.seesRows(OPENED);
  await player.page.goBack();
  await player.sees("Move 2 of 6");
  await player.page.reload();
  expect(new Set(player.requests)).toEqual(new Set(["GET /", "GET /worker.js"]));
  await player.button("Try it").click();
  await player.seesCell(0, 0, "covered, start here");
});

test("a second file takes the place of the first, and a loss shows its needless risk", async () => {
  const player = await visit();
  await player.openFile("won.avf", avf(WIN));
  await scrubTo(player, 6);
  await player.openFile("lost.rawvf", rawvf({ layout: LAYOUT, events: clicks([0, 0], [3, 0]) }));
  await player.sees(
    "Move 2 of 2, at 1.00 s: reveal, a risk of 100% though a safe cell was provable.",
  );
  await player.sees(/3BV\s+1\/6.*Clicks\/ZiNi\s+–/s);
});

test("keeping a replay twice keeps it once, and sends no name", async () => {
  const account = await newAccount(server);
  const player = await visit("/", { account });
  const sent = [];
  player.page.on("request", (request) => sent.push(request.postData() ?? ""));
  for (const [name, file] of [
    [`${PLAYER} 6.00.avf`, avf(WIN)],
    [`${PLAYER}.rawvf`, rawvf(WIN)],
  ]) {
    await player.goTo("Help");
    await player.openFile(name, file);
    await player.button("Keep").click();
    await player.sees("This game is among your saved games.");
    await player.button("Dismiss").click();
  }
  expect(sent.filter((body) => body.includes("layout"))).toHaveLength(2);
  expect(sent.join()).not.toMatch(/Some|Player|avf/);
  expect((await account.get("/me/games")).body.games).toMatchObject([
    { kind: "imported", status: "won", elapsedMs: 6000, stats: { clicks: 7 } },
  ]);

  await player.goTo("Games");
  await player.follow("View");
  await player.sees("This win is not ranked: it was timed by a device or another program.");
  await player.button("Replay").click();
  await player.sees(/0 guesses\s+0 needless risks/);
});

test("a visitor can keep a replay that stops unfinished", async () => {
  const player = await visit();
  await player.openFile("a.rawvf", rawvf({ layout: LAYOUT, events: clicks([0, 0], [3, 1]) }));
  await player.sees("Resigned at 1.00 s.");
  await player.button("Keep").click();
  await player.sees("This game is among your saved games.");
  await player.goTo("Games");
  await player.sees(/5×5, 3 mines.*Lost/s);
});

test("a replay that is cut short says so, and gives its board", async () => {
  const player = await visit();
  await player.openFile("cut.rawvf", rawvf(WIN).slice(0, -90));
  await player.sees("Only the board of this replay could be read.");
  await player.seesMinesLeft(3);
  await player.click(0, 0);
  await player.seesRows(OPENED);
});
