import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { newChallenge } from "../support/challenges.ts";
import { newAccount, peek } from "../support/players.ts";
import { scratchFolder } from "../support/process.ts";
import { useServer } from "../support/server.ts";
import { audit } from "./audit.ts";
import { PHONE, useBrowser } from "./browser.ts";
import { useHost } from "./host.ts";
import { covered, LAYOUT, OPENED, STILL_SAFE } from "./player.ts";

const server = useServer();
const host = useHost();
const visit = useBrowser(server, host);

const MANUAL = readFileSync("docs/guides/element.md", "utf8");
const sample = (language) => MANUAL.split(`\`\`\`${language}\n`)[1].split("```")[0];
const board = (attributes = "") => `<minesweeper-board ${attributes}></minesweeper-board>`;
const KNOWN = `layout="${LAYOUT.join("/")}"`;

async function embed(html, device) {
  const script = `<script type="module" src="${server.url}/embed.js"></script>`;
  const player = await visit(host.serve(html + script), device);
  const element = player.page.locator("minesweeper-board").first();
  const says = (text) => element.getByText(text).waitFor();
  const events = await player.page.evaluateHandle(() => {
    const heard = [];
    for (const type of ["move", "finish"]) {
      document.addEventListener(type, ({ detail }) => heard.push({ type, ...detail }));
    }
    return heard;
  });
  return { ...player, element, says, events: () => events.jsonValue() };
}

/** Wins a local game by clicks, with a look at its mines. */
async function win(player) {
  await player.click(4, 4);
  const element = player.page.locator("minesweeper-board");
  const layout = await element.evaluate(({ game }) => game.toJSON().layout);
  for (;;) {
    const id = [...(await player.rows()).join("")].findIndex(
      (symbol, id) => symbol === "." && layout.join("")[id] === ".",
    );
    if (id === -1) return;
    await player.click(id % 9, Math.floor(id / 9));
  }
}

const colourOf = (cell) => cell.evaluate((cell) => getComputedStyle(cell).backgroundColor);

test("the script is at most 35 kB gzipped, and any origin may load it", async () => {
  const { text, headers } = await server.get("/embed.js");
  expect(gzipSync(text).length).toBeLessThanOrEqual(35_000);
  expect(headers["access-control-allow-origin"]).toBe("*");
});

test("the manual's HTML plays on another origin, in its colours and words", async () => {
  const player = await visit(
    host.serve(sample("html").replace("https://mines.example", server.url)),
  );
  await player.page.getByRole("grid", { name: "Minenfeld, 9 mal 9" }).waitFor();
  await player.seesCell(0, 0, "verdeckt");
  expect(await colourOf(player.cell(8, 8))).toBe("rgb(127, 176, 105)");
  expect((await player.cell(0, 0).boundingBox()).width).toBe(36);
  await win(player);
  await player.page.getByText("Geschafft!").waitFor();
  await player.sees(/\d+ Klicks/);
  await player.button("Neues Spiel").click();
  await player.seesRows(covered(9, 9));
  expect(player.requests).toEqual(["GET /embed.js"]);
});

test("the packed package has types, loads in Node, and runs the manual's React", async () => {
  const project = scratchFolder();
  const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });
  run(
    ".",
    "npm",
    "pack",
    "--silent",
    "--workspace",
    "packages/board",
    "--pack-destination",
    project,
  );
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run(project, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);

  writeFileSync(
    join(project, "typed.ts"),
    `import "@minesweeper/board";
    export function use(): void {
      const board = document.createElement("minesweeper-board");
      board.addEventListener("finish", ({ detail }) => detail.stats?.clicks.toFixed());
      board.game?.state.rows[0]?.trim();
      // @ts-expect-error: there is no such word.
      board.strings = { nonsense: "" };
    }`,
  );
  const tsc = resolve("node_modules/typescript/bin/tsc");
  run(project, process.execPath, tsc, "--strict", "--module", "nodenext", "typed.ts");
  run(project, process.execPath, "typed.js");

  const mount = `import { createRoot } from "react-dom/client";
    createRoot(document.querySelector("main")).render(<Break />);`;
  const { outputFiles } = await build({
    stdin: { contents: sample("jsx") + mount, loader: "jsx", resolveDir: project },
    nodePaths: [resolve("node_modules")],
    jsx: "automatic",
    bundle: true,
    write: false,
  });
  const player = await visit(
    host.serve(`<script src="${host.serve(outputFiles[0].text, "js")}"></script>`),
  );
  expect(await colourOf(player.cell(8, 8))).toBe("rgb(201, 160, 220)");
  await win(player);
  await player.sees("Victoires : 1");
  await player.page.getByText("Gagné !").waitFor();
  expect(player.requests).toEqual([]);
});

test("the manual names every word", async () => {
  const { element } = await embed(board());
  for (const key of await element.evaluate(({ strings }) => Object.keys(strings))) {
    expect(MANUAL.split("## Words")[1]).toContain(`\`${key}\``);
  }
});

test("a game tells of its moves and its end, with the useless clicks counted", async () => {
  const player = await embed(board(KNOWN));
  await player.click(0, 0);
  await player.rightClick(3, 0);
  await player.seesMinesLeft(2);
  await player.click(3, 0);
  await player.rightClick(0, 0);
  for (const [x, y] of STILL_SAFE) await player.click(x, y);
  await player.says("Cleared!");
  const events = await player.events();
  expect(events.map(({ type }) => type)).toEqual([...Array(7).fill("move"), "finish"]);
  expect(events[1]).toEqual({ type: "move", kind: "flag", x: 3, y: 0 });
  expect(events[7]).toMatchObject({
    status: "won",
    elapsedMs: expect.any(Number),
    stats: { clicks: 9 },
  });
});

test("two boards leave each other alone, and the host's keys and styles too", async () => {
  const player = await embed(`
    <style>main { font-size: 60px; letter-spacing: 1em; text-transform: uppercase } div, button { display: none }</style>
    <input aria-label="Notes"><p class="board" role="row">Mine</p>${board(KNOWN)}${board(KNOWN)}
    <script>keys = []; addEventListener("keydown", ({ key }) => keys.push(key))</script>`);
  const { page } = player;
  const [one, other] = await page.locator("minesweeper-board").all();
  await one.getByRole("button", { name: "Flag" }).click();
  await one.locator("#cell-4-4").click();
  await other.locator("#cell-0-0").click();
  await player.press("End");
  await player.press("f");
  await player.seesRows([...covered(5, 4), "....F", ...OPENED.with(0, "001.F")]);

  await page.getByLabel("Notes").pressSequentially("fn z");
  expect(await page.getByLabel("Notes").inputValue()).toBe("fn z");
  expect(await page.evaluate("keys")).toEqual([..."fn z"]);
  expect(await page.locator("p.board").evaluate((p) => getComputedStyle(p).display)).toBe("block");
  const spacing = other
    .locator("#cell-2-0")
    .evaluate((cell) => getComputedStyle(cell).letterSpacing);
  expect(await spacing).toBe("normal");
  expect(await other.evaluate(({ game }) => game.state.rows)).toEqual(OPENED.with(0, "001.F"));
});

test("a wrong attribute is named, and mending it brings the board", async () => {
  const wrong = [
    ['preset="huge"', "preset must be one of"],
    ['width="ten" height="9" mines="9"', "width must be a whole number"],
    ['width="9" height="9"', "Missing: mines"],
    ['preset="expert" mines="9"', "mines cannot be sent with preset"],
    ['layout="..*/.."', "layout[1] must have 3 cells"],
    ['width="3" height="3" mines="1" no-guess', "no-guess needs a width"],
    ['no-guess="no"', "no-guess must be"],
    ['difficulty="evil"', "difficulty must be one of"],
    ['lives="0"', "lives must be"],
    ['server="mines.example"', "server must be an address"],
    ['challenge="a"', "challenge needs server"],
    ['board="1"', "board needs challenge"],
    [`server="${server.url}" challenge="a"`, 'no challenge "a"'],
  ];
  const player = await embed(wrong.map(([attributes]) => board(attributes)).join(""));
  await expect
    .poll(() => player.page.getByRole("alert").allInnerTexts())
    .toEqual(wrong.map(([, cause]) => expect.stringContaining(cause)));
  await player.element.evaluate((element) => element.setAttribute("preset", " Beginner"));
  await player.seesRows(covered(9, 9));
});

test("with a server, the first move makes the token's game, which goes with the token", async () => {
  const account = await newAccount(server);
  const early = `<script>document.querySelector("minesweeper-board").token = "${account.token}"</script>`;
  const player = await embed(board(`${KNOWN} server="${server.url}"`) + early);
  await player.seesRows(covered(5, 5));
  expect(player.requests).toEqual(["GET /embed.js"]);
  await player.click(0, 0);
  await player.seesRows(OPENED);
  const id = await player.element.evaluate(({ game }) => game.id);
  expect((await account.get("/me/games")).body.games).toMatchObject([{ gameId: id }]);

  await player.page.context().setOffline(true);
  await player.click(4, 0);
  await player.says("Your moves are kept");
  await player.page.context().setOffline(false);
  await player.seesRows(OPENED.with(0, "001.1"));

  await player.element.evaluate((element) => (element.token = undefined));
  await player.seesRows(covered(5, 5));
});

test("in a challenge the first move takes a seat, and a reload gives no second try", async () => {
  const { challengeId } = await newChallenge(await newAccount(server), { seats: 3 });
  const seatsTaken = async () => (await server.get(`/challenge/${challengeId}`)).body.seatsTaken;
  const player = await embed(board(`server="${server.url}" challenge="${challengeId}"`));
  await player.seesCell(2, 2, "start here");
  expect(await seatsTaken()).toBe(0);
  await player.click(2, 2);
  await player.seesCell(2, 2, /^empty$/);
  const [{ x, y }] = (await peek(await player.element.evaluate(({ game }) => game.id))).mines;
  await player.click(x, y);
  await player.says("The game is lost.");

  await player.page.reload();
  await player.seesCell(x, y, "exploded");
  expect(await seatsTaken()).toBe(1);
});

test("it shows any game that it is given, and keeps it when it is moved", async () => {
  const player = await embed(board(KNOWN));
  await player.stopClock();
  await player.element.evaluate(async (element) => {
    const other = document.createElement("minesweeper-board");
    other.setAttribute("layout", "..*/...");
    element.game = await other.newGame();
    await element.game.reveal(0, 0);
    document.body.append(element);
  });
  await player.seesRows(["01.", "01."]);
  await player.page.clock.runFor(61_000);
  expect(await player.time()).toBe("1:01");

  await player.element.evaluate(({ game }) => game.pause());
  await player.seesRows(covered(3, 2));
  await player.button("Resume").click();
  await player.page.clock.runFor(1000);
  await player.click(2, 1);
  await player.says("Cleared!");
});

test("on a phone expert scrolls within the page's width, a tap plays, and axe finds no fault", async () => {
  const player = await embed(`<h1>A break</h1>${board('preset="expert"')}`, PHONE);
  await player.cell(29, 8).tap();
  await player.seesCell(29, 8, /^empty$/);
  expect(await player.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await audit(player, "element");
});
