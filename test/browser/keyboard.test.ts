import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { PHONE, useBrowser } from "./browser.ts";
import { OPENED } from "./player.ts";

const server = useServer();
const visit = useBrowser(server);

async function type(player, keys) {
  for (const key of keys.split(" ")) await player.press(key);
}

/** The cell that a screen reader would speak, if the board has the focus. */
const cursor = ({ page }) =>
  page.evaluate(
    () =>
      document.activeElement.shadowRoot?.activeElement.getAttribute("aria-activedescendant") ??
      null,
  );

test("a game is won with the arrows, Enter, Space and F", async () => {
  const player = await visit();
  await player.openLayout();
  await type(player, "ArrowDown Enter");
  await player.seesRows(OPENED);
  await type(player, "End Space ArrowLeft f ArrowDown Enter");
  await player.seesRows(["001F1", "0022.", "001..", "0012.", "0001."]);
  await type(player, "ArrowDown F ArrowUp Enter");
  await player.seesRows(["001F1", "00222", "001F1", "0012.", "0001."]);
  await type(player, "ArrowRight ArrowDown Space");
  await player.sees("Cleared!");

  await player.button("Play again").press("Enter");
  await player.seesMinesLeft(3);
  expect(await cursor(player)).toBe("cell-4-2");
});

test("the board is one tab stop, and the cursor stays on it", async () => {
  const player = await visit();
  await player.button("New game").focus();
  await type(player, "Tab ArrowUp ArrowLeft");
  expect(await cursor(player)).toBe("cell-0-0");
  await type(player, "PageDown End ArrowRight");
  expect(await cursor(player)).toBe("cell-8-8");
  await type(player, "Tab");
  expect(await cursor(player)).toBe(null);
});

test("the arrows follow the screen on a board that is shown turned", async () => {
  const player = await visit("/", PHONE);
  await player.choose("Expert");
  await player.page.getByRole("grid").press("ArrowDown");
  expect(await cursor(player)).toBe("cell-1-0");
  expect((await player.centreOf(1, 0)).y).toBeGreaterThan((await player.centreOf(0, 0)).y);
});

test("F works on a keyboard for another script", async () => {
  const player = await visit();
  await player.page.getByRole("grid").dispatchEvent("keydown", { key: "а", code: "KeyF" });
  await player.seesCell(0, 0, "flagged");
});

test("H hints, O shows the odds, Z zooms, P pauses and N starts afresh", async () => {
  const player = await visit();
  await player.startLayout();
  await player.press("h");
  await player.sees("is safe");
  await player.press("o");
  await player.seesCell(4, 4, "50% risk");

  await player.press("z");
  await player.page.getByRole("button", { name: "Zoom", pressed: true }).waitFor();

  await player.button("Pause").press("Enter");
  await player.sees("Resume");
  await player.press("p");
  await player.seesRows(OPENED);
  await player.press("n");
  await player.seesRows(Array(5).fill("....."));
});

test("keys in a field leave the game alone", async () => {
  const player = await visit();
  await player.startLayout();
  await player.button("Custom").click();
  const width = player.page.getByRole("spinbutton", { name: "Width" });
  await width.focus();
  await type(player, "n ArrowUp");
  expect([await width.inputValue(), await player.rows()]).toEqual(["6", OPENED]);
});

test("the shortcuts work while the picker has the focus", async () => {
  const player = await visit();
  await player.startLayout();
  await player.button("Beginner").press("h");
  await player.sees("is safe");
  await player.button("Expert").press("p");
  await player.sees("Resume");
});

test("the focus is never left on nothing", async () => {
  const player = await visit();
  const seesFocusOn = (name) => expect.poll(player.focused).toMatch(name);
  await player.button("Custom").press("Enter");
  await seesFocusOn("INPUT");
  await player.press("Escape");
  await player.seesNo("Custom board");
  await seesFocusOn("Custom");
  await player.press("Enter");
  await player.button("Start").press("Enter");
  await player.seesNo("Custom board");
  await seesFocusOn("Custom");

  await player.openFile("empty.txt", "");
  await player.button("Dismiss").press("Enter");
  await seesFocusOn("Minefield");

  await player.startLayout();
  await player.button("Pause").press("Enter");
  await player.page.getByRole("button", { name: "Pause", disabled: true }).waitFor();
  await seesFocusOn("Pause");
  await player.button("Resume").press("Enter");
  await seesFocusOn("Minefield");
});

test("a second Enter on Resume does not open the cell at the cursor", async () => {
  const player = await visit();
  await player.stopClock();
  await player.startLayout();
  await type(player, "PageDown End p");
  await player.button("Resume").press("Enter");
  await expect.poll(() => cursor(player)).toBe("cell-4-4");
  await type(player, "Enter ArrowUp Enter");
  await player.seesRows(OPENED.with(3, "00122"));
});

test("H and the arrows in the Logic list choose a grade, and take no hint", async () => {
  const player = await visit();
  await player.startLayout();
  const grades = await player.withOption("Logic", async (list) => {
    await list.press("h");
    const typed = await list.inputValue();
    await list.press("ArrowUp");
    return [typed, await list.inputValue(), await player.focused()];
  });
  expect(grades).toEqual(["hard", "medium", "SELECT"]);
  expect(player.requests.filter((request) => request.endsWith("/hint"))).toEqual([]);
});
