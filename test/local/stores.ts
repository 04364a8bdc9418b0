import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { openStore, readSettings } from "@minesweeper/local";
import { Table } from "@minesweeper/service/platform/table";
import { expect, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../support/process.ts";
import { itemsIn } from "../support/stores.ts";

export const DATABASE = "minesweeper.sqlite";

/** The table in a data folder, in this process. It closes with the test. */
export async function tableIn(DATA_DIR, variables = {}) {
  const opened = await openStore(readSettings({ DATA_DIR, ...variables }));
  let isOpen = true;
  function close() {
    if (isOpen) opened.close();
    isOpen = false;
  }
  onTestFinished(close);
  return Object.assign(new Table(opened.store), { close, store: opened.store });
}

export const listed = (pk, more) => ({ pk, sk: "a", pk1: "list", sk1: pk, ...more });

/** A folder that a server has written these keys to, and has left cleanly. */
export async function folderWith(...keys) {
  const folder = scratchFolder();
  const table = await tableIn(folder);
  await Promise.all(keys.map((pk) => table.put(listed(pk))));
  table.close();
  return folder;
}

/** Opens the folder as a server would, and gives all that it holds. */
export async function itemsOnceOpened(folder) {
  (await tableIn(folder)).close();
  return itemsIn(folder);
}

export const keysIn = async (folder) => (await itemsOnceOpened(folder)).map(({ pk }) => pk);

export async function collect(list) {
  const items = [];
  for await (const item of list) items.push(item);
  return items;
}

/** A copy of a folder that is in use is what a kill would leave. */
export function copyOf(folder) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** The files that hold something, but for SQLite's index of its log, which it makes afresh. */
export function contentsOf(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter(
        (path) => statSync(path).isFile() && statSync(path).size > 0 && !path.endsWith("-shm"),
      )
      .map((path) => [relative(folder, path), readFileSync(path, "base64")]),
  );
}

export async function expectRefused(folder, fault) {
  const before = contentsOf(folder);
  const { name, message } = await tableIn(folder).catch((error) => error);
  expect(name).toBe("SetupError");
  expect(message).toContain(`The data folder ${folder} is damaged: ${fault}`);
  expect(message).toContain("minesweeper restore");
  expect(contentsOf(folder)).toEqual(before);
}

export function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Collects what the store logs. */
export function captureLog() {
  const lines = [];
  spyOn(console, "error").mockImplementation((line) => lines.push(line));
  return lines;
}
