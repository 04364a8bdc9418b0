import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { PHONE, useBrowser } from "./browser.ts";
import { LAYOUT, OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

const MBF = [5, 5, 0, 3, 3, 0, 3, 2, 4, 4];

async function save({ page, button }, label) {
  await button("Save").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(label).click()]);
  return [download.suggestedFilename(), await buffer(await download.createReadStream())];
}

test("an MBF file is played, and saved again in both formats", async () => {
  const player = await visit();
  await player.openBoards();
  const file = { name: "BOARD.MBF", mimeType: "", buffer: Buffer.from(MBF) };
  await player.page.getByLabel("Open file").setInputFiles(file);
  await player.seesNo("Choose a board");
  await player.seesMinesLeft(3);
  await player.click(0, 0);
  await player.seesRows(OPENED);
  await player.click(4, 4);

  expect(await save(player, "Save as MBF")).toEqual(["board-5x5-3.mbf", Buffer.from(MBF)]);
  expect(await save(player, "Save as text")).toEqual([
    "board-5x5-3.txt",
    Buffer.from(`${LAYOUT.join("\n")}\n`),
  ]);
});

test("a text file from Windows is played", async () => {
  const player = await visit();
  await player.openFile("board.txt", Buffer.from(`\uFEFF${LAYOUT.join("\r\n")}\r\n`, "utf16le"));
  await player.seesMinesLeft(3);
  await player.click(0, 0);
  await player.seesRows(OPENED);
});

test("a wrong file names its cause, and leaves the game as it was", async () => {
  const player = await visit();
  await player.startLayout();
  await player.openFile("cut.mbf", MBF.slice(0, -1));
  await player.sees(/Cannot open cut\.mbf\..*10 bytes, but it has 9/);
  await player.openFile("ragged.txt", "..*\n..");
  await player.sees("Cannot open ragged.txt. Line 2 has 2 cells");
  expect(await player.rows()).toEqual(OPENED);

  await player.openLayout();
  expect(await player.page.locator("body").innerText()).not.toMatch("Cannot open");
});

test("an opened file survives a reload", async () => {
  const player = await visit();
  await player.openLayout();
  await player.page.reload();
  await player.seesMinesLeft(3);
  await player.click(0, 0);
  await player.seesRows(OPENED);
});

test("a dropped file is played, and two at once are refused", async () => {
  const player = await visit("/#/help");
  const file = ["board.abf", MBF];
  await player.drop(file, file);
  await player.sees("Open one file at a time.");
  expect(await player.drop(file)).toBe(true);
  await player.seesMinesLeft(3);
});

test("a pasted game id is played from its first cell", async () => {
  const player = await visit();
  await player.page.evaluate(() => navigator.clipboard.writeText("4x3:0,2,u410"));
  await player.press("ControlOrMeta+v");
  await player.seesCell(0, 2, /start here/);
  await player.click(0, 2);
  await player.seesRows(["....", "112.", "001."]);
});

test("a phone pastes into a field, which keeps what it refuses", async () => {
  const player = await visit("/", PHONE);
  await player.choose("Paste");
  const field = player.page.getByRole("textbox");
  await field.fill("https://minesweeper.online/game/1");
  await player.button("Open").click();
  await player.sees("names a game on that site, and holds no board");
  expect(await field.inputValue()).toContain("minesweeper.online");

  await field.fill(" *..\n.*. ");
  await player.button("Open").click();
  await player.seesRows(["....", "...."]);
  expect(await player.page.getByRole("dialog").count()).toBe(0);
});

test("a no-guess board is saved with the cell that it was begun at, and reopens there", async () => {
  const moves = [{ kind: "reveal", x: 6, y: 2 }];
  const game = await server.newGame({ preset: "expert", noGuess: true, moves });
  await game.post("resign");
  const player = await visit(`/#${game.path}`);
  const [name, text] = await save(player, "Save as text");
  expect(String(text).split("\n")[2][6]).toBe("@");
  await player.openFile(name, text);
  await player.seesCell(6, 2, "covered, start here");
});
