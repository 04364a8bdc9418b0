import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { writeMbf } from "@minesweeper/files";
import { listen } from "@minesweeper/local";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { sweep } from "../support/faults.ts";
import { newAccount, PASSWORD } from "../support/players.ts";
import { useServer } from "../support/server.ts";
import { audit } from "./audit.ts";
import { PHONE, useBrowser } from "./browser.ts";
import { useHost } from "./host.ts";

const server = useServer();
const host = useHost();
const visit = useBrowser(server, host);
const WEBHOOK_SECRET = Buffer.alloc(32, 7).toString("base64");

/** One row, of a width of its own. Its start opens all but the mine and the last cell. */
const rowOf = (level) => `${".".repeat(level + 2)}*.`;
const levelOf = (level) => ({
  title: `Hall ${level + 1}`,
  layout: [rowOf(level)],
  start: { x: 0, y: 0 },
});
const fileOf = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

async function start(player, level) {
  await player.seesRows([".".repeat(level + 4)]);
  await player.click(0, 0);
  await player.seesRows([`${"0".repeat(level + 1)}1..`]);
}

async function press(player, name) {
  await player.button(name).click();
  await player.waitOutDoubleClick();
}

async function play(player, level, outcome) {
  await start(player, level);
  await player.click(level + (outcome === "lost" ? 2 : 3), 0);
  if (outcome === "lost") await player.seesCell(level + 2, 0, "exploded");
}

/** The manual's page, on another origin. */
async function embed({ challengeId }, device) {
  const sample = readFileSync("docs/guides/element.md", "utf8")
    .split("```html\n")[2]
    .split("```")[0];
  const html = sample
    .replace("https://mines.example", server.url)
    .replace("CHALLENGE_ID", challengeId);
  const script = `<script type="module" src="${server.url}/embed.js"></script>`;
  const player = await visit(host.serve(script + html), device);
  return { ...player, says: (words) => player.page.getByText(words).waitFor() };
}

test("a campaign of 20 files is played through the element by two players with retries", async () => {
  const messages = [];
  const receiver = await listen(
    createServer(async (request, response) => {
      messages.push(new Webhook(WEBHOOK_SECRET).verify(await text(request), request.headers).data);
      response.end();
    }),
    "127.0.0.1",
    0,
  );
  onTestFinished(() => receiver.stop());
  server.configure({ WEBHOOK_URL: receiver.url, WEBHOOK_SECRET });

  const levels = [...Array(20).keys()];
  const studio = await visit("/#/challenge/new-levels", { account: await newAccount(server) });
  const files = levels.map((level) =>
    level % 2
      ? fileOf(`hall ${level + 1}.mbf`, writeMbf([rowOf(level)]))
      : fileOf(`hall ${level + 1}.txt`, `@${rowOf(level).slice(1)}\r\n`),
  );
  await studio.page.getByLabel("Add board files").setInputFiles(files.toReversed());
  await studio.sees(/20 levels\n/);
  await studio.submit({ "Tries at each": "3", Title: "The halls" });
  await studio.sees("20 levels, 3 tries at each. Stays open.");
  const path = new URL(
    await studio.page.getByLabel("Link", { exact: true }).inputValue(),
  ).hash.slice(1);
  const { body: campaign } = await server.get(path);

  const played = { ann: [], bob: [] };
  for (const [name, tries] of Object.entries(played)) {
    const player = await embed(campaign, name === "bob" && PHONE);
    for (const level of levels) {
      const isBobsLast = name === "bob" && level === 19;
      const losses = isBobsLast ? 3 : level === 4 ? { ann: 1, bob: 2 }[name] : 0;
      for (let attempt = 1; attempt <= Math.min(losses + 1, 3); attempt++) {
        const outcome = attempt > losses ? "won" : "lost";
        if (attempt > 1) await press(player, "New game");
        await play(player, level, outcome);
        tries.push([level, attempt, outcome]);
      }
    }
    await player.says(name === "ann" ? "Try 1 of 3. Cleared!" : "Try 3 of 3. The game is lost.");
  }

  const { entries } = (await server.get(`${path}/standings`)).body;
  expect(entries).toMatchObject([
    { rank: 1, played: 20, finished: 20, won: 20, progress: 0 },
    { rank: 2, played: 20, finished: 20, won: 19, progress: expect.closeTo(21 / 22) },
  ]);
  const [ann, bob] = entries;
  expect((await server.get(`${path}/standings?board=4`)).body.entries).toMatchObject([
    { playerId: ann.playerId, try: 2 },
    { playerId: bob.playerId, try: 3 },
  ]);
  await expect.poll(studio.tableRows).toEqual([
    ["1", ann.username, "20 of 20", `${(ann.totalMs / 1000).toFixed(2)} s`, "–"],
    ["2", bob.username, "19 of 20", `${(bob.totalMs / 1000).toFixed(2)} s`, "95%"],
  ]);

  await sweep();
  expect(messages.length).toBe(played.ann.length + played.bob.length);
  for (const [{ playerId, totalMs }, tries] of [
    [ann, played.ann],
    [bob, played.bob],
  ]) {
    const own = messages.filter((data) => data.playerId === playerId);
    const told = own.map(({ challenge, status }) => [challenge.board, challenge.try, status]);
    expect(told.toSorted()).toEqual(tries.toSorted());
    const wins = own.filter(({ status }) => status === "won");
    expect(wins.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0)).toBe(totalMs);
  }
  for (const { challenge, gameConfig } of messages) {
    expect([challenge.challengeId, challenge.practice, gameConfig.width]).toEqual([
      campaign.challengeId,
      undefined,
      challenge.board + 4,
    ]);
  }
}, 300_000);

test("the element resumes the try in play, and never gives up an untouched try or the last", async () => {
  const challenge = await newChallenge(await newAccount(server), {
    levels: [0, 1].map(levelOf),
    tries: 3,
  });
  const player = await embed(challenge);
  await start(player, 0);
  await press(player, "New game");
  await player.says("Try 2 of 3. Start");
  await press(player, "New game");
  await start(player, 0);
  await player.page.reload();
  await player.seesRows(["01.."]);
  await player.says("Try 2 of 3.");

  await press(player, "New game");
  await start(player, 0);
  await press(player, "New game");
  await player.says("no further try");
  await player.cell(3, 0).click();
  await player.seesRows(["....."]);
  expect(await challenge.winners(0)).toMatchObject([{ try: 3, played: 1 }]);
});

test("an organiser gathers levels from files and text, and hears what is wrong with each", async () => {
  const account = await newAccount(server);
  const studio = await visit("/#/challenges", PHONE);
  await studio.follow("Make a set of levels");
  await studio.submit({ Username: account.username, Password: PASSWORD });
  await studio.button("Make the link").click();
  await studio.sees("Add at least one board");

  await studio.drop(["coin.txt", "@.\n..\n*."], ["notes.txt", "to do"], ["<b>easy.txt", "@.*."]);
  await studio.sees("2 levels, 1 with a warning");
  await studio.sees(/Left out. notes.txt: Line 1/);
  await studio.page.getByText("Paste boards", { exact: true }).click();
  // Logic finishes the first of these only from its second opening.
  const pasted = "```\n......\n..*...\n.*...*\n```\n \n\n3x1:0,0,u2\n4x1:0,0,u1\n\n..\n.*.\n";
  await studio.page.getByLabel("Rows or links").fill(pasted);
  await studio.button("Add these").click();
  await studio.sees(/Left out. Pasted board 4: Line 2 has 3 cells.*5 levels, 1 with a warning\n/s);
  await audit(studio, "making levels");

  await studio.page.reload();
  await studio.button("Move level 3 up").click();
  await studio.page.getByLabel("Title of level 2").fill("Pasted");
  const rows = await studio.page.getByRole("listitem").allInnerTexts();
  expect(rows.map((row) => row.includes("Needs a guess"))).toEqual([
    false,
    false,
    true,
    false,
    false,
  ]);
  await studio.button("Remove level 3").click();
  await studio.button("Make the link").click();
  const path = new URL(
    await studio.page.getByLabel("Link", { exact: true }).inputValue(),
  ).hash.slice(1);
  expect((await account.get(`${path}/boards`)).body.boards).toMatchObject([
    { title: "<b>easy", layout: ["..*."], start: { x: 0, y: 0 } },
    { title: "Pasted", layout: ["......", "..*...", ".*...*"], start: { x: 4, y: 0 } },
    { title: null, layout: ["..*"] },
    { title: null, layout: ["...*"] },
  ]);
});

test("a player picks a level from the grid, tries again, goes on, and sees each level's winners", async () => {
  const levels = [...Array(52).keys()].map(levelOf);
  const challenge = await newChallenge(await newAccount(server), {
    levels,
    tries: 3,
    closesAt: "never",
  });
  const rival = await newAccount(server, "rival");
  const player = await visit(`/#/challenge/${challenge.challengeId}`, PHONE);
  await player.sees("50. Hall 50");
  expect(player.requests.filter((request) => request.startsWith("POST"))).toEqual([]);
  await player.follow("Play level 1");
  await player.waitOutDoubleClick();
  await player.sees("level 1 of 52: Hall 1, try 1 of 3");
  await play(player, 0, "lost");
  await player.sees("stay hidden until you win it");
  await player.seesNo(/Save|Bad luck|A mistake/);
  await press(player, "Try again");
  await player.sees("try 2 of 3");
  await play(player, 0, "won");
  await player.sees("You have rank 1 on this level");
  await press(player, "Next level");
  await play(player, 1, "lost");
  await player.page.goBack();
  await press(player, "Practise");
  await play(player, 0, "won");
  await player.sees("Your first win stands");

  await player.button("Levels").click();
  await player.sees(
    /1. Hall 1\s+Won in [\d.]+ s\s+3 of 3 tries.*2. Hall 2\s+Lost at 75%\s+1 of 3 tries/s,
  );
  await audit(player, "levels");
  await player.follow("Winners of level 1");
  await player.sees("The winners of level 1");
  for (const board of [0, 1]) await challenge.finish(rival, board, "won");
  await player.follow("Watch rival");
  await player.sees("by rival");
  await player.page.goBack();
  await player.follow("Back to the levels");
  await player.follow("Winners of level 2");
  await player.sees("rival");
  await player.seesNo("Watch");

  await player.page.goBack();
  await player.follow("Play level 2");
  await player.sees("Hall 2, try 2 of 3");
  await player.page.goBack();
  await player.button("Later").click();
  await player.sees(/51 to 52.*52. Hall 52/s);

  await player.goTo("Sign in");
  await player.submit({
    Username: (await newAccount(server, "known")).username,
    Password: PASSWORD,
  });
  await player.sees("Sign out");
  const again = await player.newTab(`/#/challenge/${challenge.challengeId}`);
  await again.sees(/You have won 1 of 52.*Hall 2\s+Lost at 75%\s+2 of 3 tries/s);
});
