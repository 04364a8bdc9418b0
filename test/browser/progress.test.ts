import { expect, test } from "vitest";
import { newAccount, playToTheEnd } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { audit } from "./audit.ts";
import { PHONE, useBrowser } from "./browser.ts";

const server = useServer();
const visit = useBrowser(server);

/** Beginner's size. The top left opens all but the last row, where only the corner is safe. */
const LAYOUT = [...Array(7).fill("........."), ".......**", "********."];
const DAY_MS = 86_400_000;
const ENDINGS = {
  won: [[8, 8]],
  mistake: [[0, 8]],
  resigned: [],
};

async function importGame(account, day, ending, seconds = 10) {
  const cells = day < 0 ? [[0, 8]] : [[0, 0], ...ENDINGS[ending]];
  const { status, body, text } = await account.post("/game/import", {
    layout: LAYOUT,
    moves: cells.map(([x, y], turn) => ({ kind: "reveal", x, y, atMs: turn * seconds * 1000 })),
    resigned: ending === "resigned" || undefined,
    playedAt: new Date(Date.UTC(2020, 0, 1) + day * DAY_MS),
  });
  expect(status, text).toBe(201);
  return body.gameId;
}

const listings = ({ requests }) =>
  requests.splice(0).filter((one) => one === "GET /me/games").length;

test("it plots the games that count, judges the latest losses, and has a table", async () => {
  const account = await newAccount(server);
  // A first click on a mine is a forced guess.
  await importGame(account, -1);
  await importGame(account, 1, "won", 20);
  await importGame(account, 2, "mistake");
  await importGame(account, 3, "resigned");
  await importGame(account, 4, "won", 10);
  const onALayout = await account.newGame({ layout: LAYOUT });
  await onALayout.post("reveal", { x: 0, y: 8 });
  await playToTheEnd(account, "won");

  const player = await visit("/", { account, ...PHONE, locale: "en-GB", timezoneId: "UTC" });
  await player.goTo("Progress");
  await player.sees(/Played\s+1\s+Won\s+100%/);
  await player.button("Beginner").click();
  await player.sees(/Played\s+5\s+Won\s+40%\s+Best time\s+10\.00 s\s+Best 3BV\/s\s+0\.20/);
  await player.sees("1 mistake, 1 by bad luck, 1 resigned.");
  await player.page.getByRole("img", { name: "Time, from 20.00 s to 15.00 s" }).waitFor();

  await player.page.getByText("The same as a table").click();
  const [latest] = await player.tableRows();
  expect(latest.join(" ").replace(/\s+/g, " ")).toBe(
    "5: won, imported 5 Jan 2020, 00:00 10.00 s (15.00 s) 0.20 (0.15) 40%",
  );
  await audit(player, "progress");
  expect(await player.page.evaluate("document.documentElement.scrollWidth")).toBe(390);

  await player.page.getByLabel("Imported games").uncheck();
  await player.sees("No finished Beginner game counts yet.");

  await player.goTo("Account");
  await player.sees(/Imported games.*Average.*Beginner\s+2 of 5 \(40%\)\s+10\.00 s\s+15\.00 s/s);
  await player.page.setViewportSize({ width: 320, height: 568 });
  expect(await player.page.evaluate("document.documentElement.scrollWidth")).toBe(320);
});

test("a point leads to its replay, and that of a deleted game goes", async () => {
  const account = await newAccount(server);
  const gameId = await importGame(account, 0, "won");
  const player = await visit("/#/progress", { account });
  const plot = player.page.getByRole("img", { name: /^Time/ });
  await plot.waitFor();
  // The one point is near the top of the plot, halfway along.
  const { x, y, width } = await plot.boundingBox();
  let along = 0;
  await expect
    .poll(
      async () => {
        await player.page.mouse.move(x + width / 2 + (along++ % 8) * 4, y + 22);
        await player.page.waitForTimeout(50);
        return plot.evaluate(({ style }) => style.cursor);
      },
      { interval: 1 },
    )
    .toBe("pointer");
  await player.page.mouse.down();
  await player.page.mouse.up();
  await player.page.waitForURL(`**/#/game/${gameId}/replay`);
  await player.sees("0 needless risks");

  await account.delete(`/game/${gameId}`);
  await player.page.goBack();
  await player.sees("No finished Beginner game counts yet.");
});

test("a later visit reads the list only as far as the new games, however old they are", async () => {
  const account = await newAccount(server);
  for (let day = 0; day < 210; day++) await importGame(account, day, "won");
  const player = await visit("/#/progress", { account });
  const seesPlayed = async (count) => {
    await player.sees(new RegExp(`Played\\s+${count}`));
    await player.seesNo("Loading");
  };
  await seesPlayed(210);
  expect(listings(player)).toBe(3);

  await importGame(account, 300, "won");
  await player.page.reload();
  await seesPlayed(211);
  expect(listings(player)).toBe(1);

  await importGame(account, 50.5, "won");
  await player.page.reload();
  await seesPlayed(212);
  expect(listings(player)).toBe(2);

  await player.goTo("Account");
  expect(await player.page.evaluate("localStorage['minesweeper.history']")).toBeDefined();
  await player.button("Sign out").click();
  await expect
    .poll(() => player.page.evaluate("localStorage['minesweeper.history']"))
    .toBeUndefined();
});

test("only this page loads the plotting library", async () => {
  const player = await visit();
  await player.page.getByRole("grid").waitFor();
  expect(player.parts.join()).not.toContain("progress-");
  expect((await server.get("/service-worker.js")).text).toMatch(/parts\/replay-/);
  expect((await server.get("/service-worker.js")).text).not.toMatch(/parts\/progress-/);
  await player.goTo("Progress");
  await player.sees("No finished Beginner game counts yet.");
  expect(player.parts.join()).toContain("progress-");
});
