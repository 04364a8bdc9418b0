import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { backUp, restore } from "@minesweeper/local";
import { expect, test } from "vitest";
import { gameOf, times } from "../support/http.ts";
import { bearer, PASSWORD, signUp } from "../support/players.ts";
import { launch, launchServer, scratchFolder } from "../support/process.ts";
import {
  contentsOf,
  DATABASE,
  folderWith,
  itemsOnceOpened,
  keysIn,
  listed,
  tableIn,
} from "./stores.ts";

const newPath = (name = "games.backup") => join(scratchFolder(), name);

async function restored(file, options) {
  const folder = newPath("restored");
  await restore(folder, file, options);
  return folder;
}

async function outputOf(...args) {
  const command = launch({}, args);
  expect(await command.exited, command.output).toBe(0);
  return command.output;
}

test("the commands copy a running server's games, and say what becomes of its tokens", async () => {
  const [DATA_DIR, file, kept, ended] = [
    scratchFolder(),
    newPath(),
    scratchFolder(),
    scratchFolder(),
  ];
  const server = await launchServer({ DATA_DIR });
  const game = await server.newGame({ layout: ["*.."] });
  const { username, token } = await signUp(server);
  const guest = (await server.post("/guest")).body;
  await outputOf("backup", file, "--data-dir", DATA_DIR);

  expect(await outputOf("restore", file, "--data-dir", kept)).toMatch(
    /deleted since are back.*\n.*works again.*--end-sessions/,
  );
  expect(await outputOf("restore", file, "--data-dir", ended, "--end-sessions")).toMatch(
    /must sign in again. Guests keep/,
  );
  for (const [folder, status] of [
    [kept, 200],
    [ended, 401],
  ]) {
    const second = await launchServer({ DATA_DIR: folder });
    expect(await gameOf(second, game.id).state()).toEqual(await game.state());
    expect((await second.get("/me", bearer(token))).status).toBe(status);
    expect((await second.get("/me", bearer(guest.token))).status).toBe(200);
    expect((await second.post("/session", { username, password: PASSWORD })).status).toBe(201);
  }
});

test("ending sessions reaches an account of version 1.0, and changes nothing else", async () => {
  const [folder, file] = [scratchFolder(), newPath()];
  const tokens = [{ hash: "abc", expires: 1 }];
  const account = { pk: "account#ann", sk: "account", format: 1, passwordHash: "scrypt", tokens };
  const pointer = { pk: "account#bob", sk: "account", format: 2, id: "bob" };
  const { store } = await tableIn(folder);
  for (const put of [account, pointer]) await store.write({ put });
  await backUp(folder, file);
  expect(await itemsOnceOpened(await restored(file, { endSessions: true }))).toEqual([
    { ...account, tokens: [] },
    pointer,
  ]);
});

test("a backup shows one moment, although writes go on", async () => {
  const [folder, file] = [scratchFolder(), newPath()];
  const table = await tableIn(folder);
  const text = () => randomBytes(50_000).toString("hex");
  await Promise.all(times(30, (sk) => table.put({ pk: "filler", sk: `${sk}`, text: text() })));
  const keyOf = (number) => `n${String(number).padStart(6, "0")}`;
  let written = 0;
  let isDone = false;
  const backingUp = outputOf("backup", file, "--data-dir", folder).finally(() => {
    isDone = true;
  });
  while (!isDone) await table.put(listed(keyOf(written++)));
  await backingUp;

  const keys = await keysIn(await restored(file));
  expect(keys.length - 30).toBeGreaterThan(0);
  expect(keys.length - 30).toBeLessThan(written);
  expect(keys).toEqual([...times(30, () => "filler"), ...times(keys.length - 30, keyOf)]);
});

test("a stopped folder is backed up too, into a new file that only its owner may read", async () => {
  const [folder, backups] = [await folderWith("a", "line\n\u2028break 💣"), scratchFolder()];
  const file = join(backups, "it's a ?backup");
  await backUp(folder, file);
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await keysIn(await restored(file))).toEqual(["a", "line\n\u2028break 💣"]);
  expect(readdirSync(backups)).toHaveLength(1);

  await expect(backUp(folder, file)).rejects.toThrow("already exists");
  await expect(backUp(folder, join(newPath(), "file"))).rejects.toThrow("no such file");
  await expect(backUp(scratchFolder(), newPath())).rejects.toThrow("There are no games in");
  expect(await keysIn(folder)).toHaveLength(2);
});

const garbled = (bytes) =>
  Buffer.from(bytes.toString("latin1").replace('"list"', '"lisp"'), "latin1");

test("a store that cannot be read whole gives no backup", async () => {
  const [folder, backups] = [await folderWith("a"), scratchFolder()];
  const file = join(folder, DATABASE);
  writeFileSync(file, garbled(readFileSync(file)));
  await expect(backUp(folder, join(backups, "a"))).rejects.toThrow(
    `${DATABASE} has a garbled item`,
  );
  expect(readdirSync(backups)).toEqual([]);
});

test("restore takes only a whole backup and an empty folder, and else leaves nothing", async () => {
  const [used, file] = [await folderWith("a"), newPath()];
  await backUp(used, file);
  const before = contentsOf(used);
  await expect(restore(used, file)).rejects.toThrow("that folder is not empty");
  expect(contentsOf(used)).toEqual(before);

  const whole = readFileSync(file);
  for (const bytes of [
    whole.subarray(0, -1),
    whole.subarray(0, whole.length >> 1),
    garbled(whole),
    "",
    "some text",
  ]) {
    writeFileSync(file, bytes);
    const empty = scratchFolder();
    await expect(restore(empty, file)).rejects.toThrow("not a backup");
    await expect(restore(join(empty, "new", "folder"), file)).rejects.toThrow("not a backup");
    expect(readdirSync(empty)).toEqual([]);
  }
  const folder = newPath("folder");
  await expect(restore(folder, newPath())).rejects.toThrow("no such file");
  expect(existsSync(folder)).toBe(false);
});
